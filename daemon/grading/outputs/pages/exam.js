// What concerns the whole exam: what the last key changed, and warnings about it.
import {
  counted,
  data,
  figure,
  listing,
  make,
  paragraph,
  questionName,
  section,
  signed,
  span,
} from "./page.js";
import { studentColumns } from "./students.js";

const SHORT_LIST = 8; // rows that may stand above the review without being folded away

function folded(summary, list, columns) {
  return (
    list.count > 0 &&
    make(
      "details",
      { open: list.count <= SHORT_LIST },
      make("summary", {}, summary),
      listing(columns, list),
    )
  );
}

function movement({ earlier, score }) {
  return (
    earlier !== null &&
    score !== null &&
    span(score > earlier ? "good" : "bad", signed(score - earlier))
  );
}

export function keyChange() {
  const { edits, moved } = data;
  if (!edits) {
    return null;
  }
  const questions = folded("Questions", edits, [
    edits.items.some((edit) => edit.version) && ["Version", (edit) => edit.version || "all"],
    ["Question", (edit) => questionName(edit.id)],
    ["Was", (edit) => edit.before ?? "not in the key"],
    ["Now", (edit) => make("strong", {}, edit.after ?? "not in the key")],
  ]);
  const scores = folded("Whose scores moved", moved, [
    ...studentColumns(),
    ["Was", (row) => figure(row.earlier), "number"],
    ["Now", (row) => figure(row.score), "number"],
    ["Change", movement, "number"],
  ]);
  return section(
    "change",
    "What the last key changed",
    paragraph(
      "",
      `${data.key} changed ${counted(edits.count, "question")} `,
      `and moved ${counted(moved.count, "score")}.`,
    ),
    make("div", { className: "folds" }, questions, scores),
  );
}

export const keyWarnings = () =>
  [...data.pooled, ...data.versions.flatMap(({ items }) => items)].filter(({ warning }) => warning);
