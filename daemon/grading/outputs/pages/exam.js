// What concerns the whole exam: queries about its key, roster or form, and files that weren't taken.
"use strict";

/* global controls, correction, counted, data, fill, heading, listing, make, newCase, paragraph,
   present, span, wholeSheet */
/* exported examCases, showCalm, showExam */

const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

function queryCase(query) {
  return newCase("query", [query], capitalised(query.title), (desk) => [
    paragraph("", query.text),
    paragraph("faint", "No score that this bears on is exported until it is settled."),
    controls(
      desk.option("It is right as it is", false, correction("confirmed", query, "confirm", "yes")),
    ),
    wholeSheet(query),
  ]);
}

function heldCase(file) {
  return newCase("held", [file], file.isWaiting ? "Unused file" : "Refused file", (desk) => [
    paragraph("lines", file.reason),
    paragraph("faint", "Put it right and drop it again, or go on without it."),
    controls(desk.option("Go on without it", "Delete", correction("ignored", file, "ignore", "yes"))),
  ]);
}

// A file that is still in the inbox has no id, and can't be decided about.
function examCases() {
  return [...data.queries.map(queryCase), ...data.held.items.filter(({ id }) => id).map(heldCase)];
}

function showHeld() {
  const state = (file) => span("warning", file.isWaiting ? "waiting" : "refused");
  fill(
    "held",
    heading("Files that haven't been taken"),
    listing(
      [
        ["File", (file) => file.source],
        ["State", state],
        ["Why", (file) => file.reason, "lines"],
      ],
      data.held,
    ),
  );
}

function showExam() {
  const { count, items } = data.outOfRange;
  const remarks = present([
    data.remarks,
    count > 0 &&
      `Moodle takes no score below 0 or above the maximum, so moodle.csv has the nearest that it ` +
        `does take for ${counted(count, "student")}: ${items.join(", ")}.`,
  ]);
  if (remarks.length > 0) {
    fill(
      "remarks",
      remarks.map((remark) => paragraph("notice", remark)),
    );
  }
  if (data.held.count > 0) {
    showHeld();
  }
}

// For when there is no case.
function showCalm() {
  const warnings = [...data.pooled, ...data.versions.flatMap(({ items }) => items)].filter(
    ({ warning }) => warning,
  );
  if (data.key === null || data.held.count > 0 || data.unmarked > 0) {
    return;
  }
  fill(
    "calm",
    warnings.length === 0
      ? make("strong", { className: "good" }, "✓ Nothing needs a person.")
      : [
          "No sheet is in doubt, but the key may be: see the ",
          make("a", { href: "#questions" }, counted(warnings.length, "warning")),
          ".",
        ],
  );
}
