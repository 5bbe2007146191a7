// Decisions, and the pictures and fields that cases and a student's own sheet are made of. A decision
// is {words, rows}, where the rows are those of corrections.csv.
import { button, make, paragraph, present, studentName } from "./page.js";

export const hasAny = (sheet, ...concerns) =>
  concerns.some((concern) => sheet.concerns.includes(concern));

// What a decision is filed under: its sheet, and a question's id or a word.
export const idOf = (sheet, subject) => JSON.stringify([sheet.id, sheet.source, subject]);

export const correction = (words, sheet, question, answer) => ({
  words,
  rows: [[sheet.source, question, answer]],
});

export const marking = (sheet, question, marks) =>
  correction(marks || "blank", sheet, question, marks || "-");

export const choosing = (sheet, version) =>
  correction(`version ${version}`, sheet, "version", version);

// A number that isn't on the roster is confirmed by giving it twice.
export function giving(sheet, student) {
  const { words, rows } = correction(studentName(student), sheet, "student", student.student);
  return { words, rows: student.isUnknown ? [...rows, ...rows] : rows };
}

export function ignoring({ source, pages, copies }) {
  const sources = new Set([source, ...pages.map((page) => page.source), ...copies]);
  return { words: "ignored", rows: [...sources].map((each) => [each, "ignore", "yes"]) };
}

// Entries that take each doubtful mark, number and version of a sheet under review as it was read.
export function acceptances(sheet, decisions) {
  const keepsNumber = hasAny(sheet, "studentDoubt") && !hasAny(sheet, "rival", "unknownStudent");
  const keepsVersion = hasAny(sheet, "versionDoubt") && !hasAny(sheet, "noKey", "otherVersion");
  return present([
    sheet.doubts.map(({ id, marked }) => ({ subject: id, made: marking(sheet, id, marked) })),
    keepsNumber && sheet.hasNumber && { subject: "student", made: giving(sheet, sheet) },
    keepsVersion && sheet.version && { subject: "version", made: choosing(sheet, sheet.version) },
  ])
    .map(({ subject, made }) => [idOf(sheet, subject), made])
    .filter(([id]) => !decisions.get(id));
}

export function wholeSheet({ picture, source }) {
  const enlarge = (event) => event.currentTarget.classList.toggle("enlarged");
  const onerror = (event) =>
    event.target.parentNode.replaceWith(paragraph("faint", `The picture of ${source} is missing.`));
  const alt = `The sheet ${source}; press to enlarge it`;
  return (
    picture && button(make("img", { src: picture, alt, onerror }), enlarge, { className: "sheet" })
  );
}

export function evidence(sheet, crop, subject) {
  if (!crop) {
    return wholeSheet(sheet) || paragraph("faint", "There is no picture of this sheet.");
  }
  return [
    make("img", { className: "crop", src: crop, alt: `${subject}, as scanned` }),
    sheet.picture && make("details", {}, make("summary", {}, "The whole sheet"), wholeSheet(sheet)),
  ];
}

// A field whose value Enter, or its button, hands on.
export function entry(label, properties, action, onEnter) {
  const input = make("input", { autocomplete: "off", ...properties });
  const onsubmit = (event) => {
    event.preventDefault();
    onEnter(input.value.trim());
  };
  return make(
    "form",
    { className: "controls", onsubmit },
    make("label", {}, `${label} `, input),
    make("button", {}, action),
  );
}

export function scoreEntry(label, onEnter) {
  return entry(label, { type: "number", step: "any", required: true }, "Set the score", (score) =>
    onEnter(String(Number(score))),
  );
}
