// What concerns the whole exam: remarks, files that weren't taken, and what the last key changed.
import {
  counted,
  data,
  figure,
  listing,
  make,
  paragraph,
  present,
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

export function heldFiles() {
  const state = (file) => span("warning", file.isWaiting ? "waiting" : "refused");
  const columns = [
    ["File", (file) => file.source, "name"],
    ["State", state],
    ["Why", (file) => file.reason, "lines long"],
  ];
  return (
    data.held.count > 0 &&
    section("held", "Files that haven't been taken", listing(columns, data.held))
  );
}

export function examRemarks() {
  const { count, items } = data.outOfRange;
  return present([
    data.remarks,
    count > 0 &&
      `Moodle takes no score below 0 or above the maximum, so moodle.csv has the nearest that it ` +
        `does take for ${counted(count, "student")}: ${items.join(", ")}.`,
  ]).map((remark) => paragraph("notice", remark));
}

export const keyWarnings = () =>
  [...data.pooled, ...data.versions.flatMap(({ items }) => items)].filter(({ warning }) => warning);
