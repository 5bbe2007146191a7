// Offers the students who have no sheet, for a sheet whose owner is in doubt.
import { button, data, fill, make, paragraph, searchable, span, studentName } from "./page.js";

const OFFERED_STUDENTS = 6;

// How many slips lie between two numbers: a digit wrong, missing, extra, or swapped with the next.
function slipsBetween(one, other) {
  const costs = [Array.from({ length: other.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= one.length; i++) {
    costs[i] = [i];
    for (let j = 1; j <= other.length; j++) {
      const isSwapped =
        i > 1 && j > 1 && one[i - 1] === other[j - 2] && one[i - 2] === other[j - 1];
      costs[i][j] = Math.min(
        costs[i - 1][j] + 1,
        costs[i][j - 1] + 1,
        costs[i - 1][j - 1] + (one[i - 1] === other[j - 1] ? 0 : 1),
        isSwapped ? costs[i - 2][j - 2] + 1 : Infinity,
      );
    }
  }
  return costs[one.length][other.length];
}

// The roster takes 123 for 00123 and for s123.
const bare = (number) => number.replace(/^\D*0*(?=\d)/, "").toLowerCase();

// Those whom no other sheet has been given to, nearest number first.
function candidatesFor(sheet, decisions) {
  const taken = new Set(
    decisions.rows
      .filter(([source, question]) => question === "student" && source !== sheet.source)
      .map(([, , student]) => student),
  );
  const slips = ({ student }) =>
    sheet.hasNumber ? slipsBetween(bare(sheet.student), bare(student)) : 0;
  return data.review.absent
    .filter(({ student }) => !taken.has(student))
    .map((each) => ({ ...each, slips: slips(each) }))
    .sort((one, other) => one.slips - other.slips);
}

// A number that was typed whole. Where that looks like a slip, it takes a press of its own.
function typedOffer(student, sheet, onPick) {
  const isTheirs = (row) => bare(row.student) === bare(student);
  const others = data.rows.items.filter((row) => row.sheet?.source !== sheet.source);
  const rival = others.find((row) => row.sheet && isTheirs(row));
  const isUnknown =
    data.hasRoster &&
    !data.rows.items.some((row) => row.isEnrolled && isTheirs(row)) &&
    !data.review.absent.some(isTheirs);
  if (!rival && !isUnknown) {
    return button(`Use the number ${student}`, () => onPick({ student }), { className: "offer" });
  }
  const warning = isUnknown
    ? `${student} isn't on the roster.`
    : `${studentName(rival)} has a sheet already: ${rival.sheet.source}.`;
  return [
    Object.assign(paragraph("notice", warning), { role: "alert" }),
    button(`Use ${student} anyway`, () => onPick({ student, isUnknown })),
  ];
}

// A search box and its matches. Enter takes the first, once something has been typed.
export function studentPicker(sheet, decisions, onPick) {
  const offers = make("div", { className: "offers" });
  const search = make("input", {
    type: "search",
    placeholder: "Name or number",
    autocomplete: "off",
  });
  const offer = (student) =>
    button(studentName(student), () => onPick(student), { className: "offer" });

  search.oninput = () => {
    const typed = search.value.trim();
    const words = searchable(typed).split(/\s+/);
    const isTyped = (each) => each.student === typed;
    const matches = candidatesFor(sheet, decisions)
      .filter((each) => words.every((word) => searchable(studentName(each)).includes(word)))
      .sort((one, other) => isTyped(other) - isTyped(one));
    const more = matches.length - OFFERED_STUDENTS;
    const isNumber = /^[\w.-]*\d[\w.-]*$/.test(typed);
    fill(
      offers,
      matches.slice(0, OFFERED_STUDENTS).map(offer),
      isNumber && !matches.some(isTyped) && typedOffer(typed, sheet, onPick),
      more > 0 && span("faint", `and ${more} more`),
      matches.length === 0 &&
        !isNumber &&
        span("faint", "No student without a sheet matches. Type a number."),
    );
  };
  search.onkeydown = (event) => {
    if (event.key === "Enter" && search.value.trim() !== "") {
      event.preventDefault();
      offers.querySelector(".offer")?.click();
    }
  };
  search.oninput();
  return make(
    "div",
    { className: "picker" },
    make("label", {}, "Students with no sheet ", search),
    offers,
  );
}
