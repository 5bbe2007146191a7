// Lays out the report, but for its review and its statistics.
"use strict";

const SHORT_LIST = 8; // rows that may stand above the review without being folded away

const STUDENT_COLUMNS = [
  ["Student", (row) => row.student],
  data.rows.items.some((row) => row.name) && ["Name", (row) => row.name],
];

function listing(columns, list, remedy = "") {
  const shown = list.items.length;
  const all = list.count.toLocaleString("en");
  return [
    shown < list.count &&
      paragraph("notice", `Only the first ${counted(shown, "row")} of ${all} are here. ${remedy}`),
    table(columns, list.items),
  ];
}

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

function showChange({ edits, moved }) {
  const questions = folded("Questions", edits, [
    edits.items.some((edit) => edit.version) && ["Version", (edit) => edit.version || "all"],
    ["Question", (edit) => questionName(edit.id)],
    ["Was", (edit) => edit.before ?? "not in the key"],
    ["Now", (edit) => make("strong", {}, edit.after ?? "not in the key")],
  ]);
  const scores = folded("Whose scores moved", moved, [
    ...STUDENT_COLUMNS,
    ["Was", (row) => figure(row.earlier), "number"],
    ["Now", (row) => figure(row.score), "number"],
    ["Change", movement, "number"],
  ]);
  fill(
    "change",
    heading("What the last key changed"),
    paragraph(
      "",
      `${data.key} changed ${counted(edits.count, "question")} `,
      `and moved ${counted(moved.count, "score")}.`,
    ),
    make("div", { className: "folds" }, questions, scores),
  );
}

function remark(row) {
  return [
    row.review && span("warning", row.review, " "),
    span(
      "faint",
      dotted(
        !row.source && "no sheet",
        row.isExcused && "excused",
        row.byHand && "set by hand",
        row.adjustment !== 0 && `adjusted by ${signed(row.adjustment)}`,
      ),
    ),
  ];
}

function showStudents(rows) {
  fill(
    "students",
    heading("Students"),
    listing(
      [
        ...STUDENT_COLUMNS,
        rows.items.some((row) => row.version) && ["Version", (row) => row.version],
        ["Score", (row) => figure(row.score), "number"],
        [
          "Percent",
          (row) => (row.percent === null ? "–" : `${Math.round(row.percent)}%`),
          "number",
        ],
        ["Sheet", (row) => span("faint", row.source)],
        ["Remarks", remark, "remark"],
      ],
      rows,
      "gradebook.xlsx has them all.",
    ),
  );
}

function showAside({ ignored, repeated }) {
  fill(
    "aside",
    heading("Sheets that were set aside"),
    repeated.count > 0 && [
      make("h3", {}, "Scanned again, and counted once"),
      listing(
        [
          ...STUDENT_COLUMNS,
          ["Counted", (row) => row.source],
          ["Copies", (row) => row.copies.join(", ")],
        ],
        repeated,
      ),
    ],
    ignored.count > 0 && [
      make("h3", {}, "Ignored"),
      paragraph("faint", "To put one back, add the line SHEET,ignore,no to corrections.csv."),
      listing([["Sheet", (source) => source]], ignored),
    ],
  );
}

// What is folded away on the screen belongs on paper.
function unfoldForPrinting() {
  const folds = [...document.querySelectorAll("#change details:not([open])")];
  folds.forEach((fold) => (fold.open = true));
  addEventListener("afterprint", () => folds.forEach((fold) => (fold.open = false)), {
    once: true,
  });
}

function showReport() {
  const { absentCount } = data.review;
  document.title = `${data.title}: report`;
  fill("title", data.title);
  fill(
    "subtitle",
    dotted(
      data.folder,
      counted(data.rows.count - absentCount, "sheet"),
      absentCount > 0 && `${counted(absentCount, "student")} with no sheet`,
    ),
  );
  if (data.key === null) {
    fill(
      "no-key",
      `There is no key yet. Drop key.csv, or a filled sheet, into inbox/${data.folder}/.`,
    );
  }
  if (data.edits) {
    showChange(data);
  }
  if (data.histogram) {
    showScores(data.summary);
    showBreakdown(data);
    const versions = data.versions.filter(({ summary }) => summary.count > 0);
    if (data.pooled.length > 0) {
      versions.push({ name: "", title: "All versions", summary: data.summary, items: data.pooled });
    }
    if (versions.length > 0) {
      showQuestions(versions);
    }
  }
  if (data.rows.count > 0) {
    showStudents(data.rows);
  }
  if (data.ignored.count + data.repeated.count > 0) {
    showAside(data);
  }
  showExam();
  showMarking();
  startReview();
  fill(
    "contents",
    ["Review", "Scores", "Questions", "Students"].map(
      (name) =>
        !byId(name.toLowerCase()).hidden && make("a", { href: `#${name.toLowerCase()}` }, name),
    ),
  );
  addEventListener("beforeprint", unfoldForPrinting);
}

showReport();
