// Offers the students who have no sheet, for a sheet whose owner is in doubt.
"use strict";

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

const searchable = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const studentName = ({ student, name }) => dotted(student, name);

// Those whom no other sheet has been given to, nearest number first.
function candidatesFor(sheet, decisions) {
  const given = decisions.answersTo("student");
  given.delete(sheet.source);
  const taken = new Set(given.values());
  const bare = (number) => number.replace(/^0+/, "");
  const slips = ({ student }) =>
    sheet.hasNumber ? slipsBetween(bare(sheet.student), bare(student)) : 0;
  return data.review.absent
    .filter(({ student }) => !taken.has(student))
    .map((each) => ({ ...each, slips: slips(each) }))
    .sort((one, other) => one.slips - other.slips);
}

// A search box and its matches. Enter takes the first, once something has been typed.
function studentPicker(sheet, decisions, onPick) {
  const candidates = candidatesFor(sheet, decisions);
  const offers = make("div", { className: "offers" });
  const search = make("input", {
    type: "search",
    placeholder: "Name or number",
    autocomplete: "off",
  });
  const offer = (student, label) =>
    make("button", { type: "button", onclick: () => onPick(student) }, label);

  search.oninput = () => {
    const typed = search.value.trim();
    const words = searchable(typed).split(/\s+/);
    const isTyped = (each) => each.student === typed;
    const matches = candidates
      .filter((each) => words.every((word) => searchable(studentName(each)).includes(word)))
      .sort((one, other) => isTyped(other) - isTyped(one));
    const more = matches.length - OFFERED_STUDENTS;
    offers.replaceChildren(
      ...present([
        matches.slice(0, OFFERED_STUDENTS).map((each) => offer(each, studentName(each))),
        /^[\w.-]*\d[\w.-]*$/.test(typed) &&
          !matches.some(isTyped) &&
          offer({ student: typed }, `Use the number ${typed}`),
        more > 0 && span("faint", `and ${more} more`),
        matches.length === 0 && span("faint", "No student without a sheet matches. Type a number."),
      ]),
    );
  };
  search.onkeydown = (event) => {
    if (event.key === "Enter" && search.value.trim() !== "") {
      event.preventDefault();
      offers.querySelector("button")?.click();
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
