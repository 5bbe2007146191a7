// Lays out the report, but for its review.
"use strict";

const WEAK_CORRELATION = 0.1; // below it, a question hardly tells strong students from weak ones
const SHORT_LIST = 8; // rows that may stand above the review without being folded away

const heading = (text) => make("h2", {}, text);
const STUDENT_COLUMNS = [
  ["Student", (row) => row.student],
  data.rows.items.some((row) => row.name) && ["Name", (row) => row.name],
];

function listing(columns, list, remedy = "") {
  const shown = list.items.length;
  return [
    shown < list.count && paragraph("notice",
      `Only the first ${counted(shown, "row")} of ${list.count.toLocaleString("en")} are here. ${remedy}`),
    table(columns, list.items),
  ];
}

function folded(summary, list, columns) {
  return list.count > 0 && make("details", { open: list.count <= SHORT_LIST },
    make("summary", {}, summary), listing(columns, list));
}

function movement({ earlier, score }) {
  return earlier !== null && score !== null &&
    span(score > earlier ? "good" : "bad", signed(score - earlier));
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
  fill("change", heading("What the last key changed"),
    paragraph("", `${data.key} changed ${counted(edits.count, "question")} `,
      `and moved ${counted(moved.count, "score")}.`),
    make("div", { className: "folds" }, questions, scores));
}

function sized(element, property, share) {
  element.style.setProperty(property, `${100 * share}%`);
  return element;
}

function histogram({ start, step, counts }) {
  const most = Math.max(...counts);
  const from = (index) => figure(start + index * step);
  const bin = (count, index) => span("bin",
    sized(span("bar", count > 0 && most < 1000 && span("", count)), "height", count / most),
    (counts.length <= 13 || index % 2 === 0) && span("tick", from(index)));
  const bars = make("div", { className: `histogram ${step > 1 ? "ranges" : ""}` }, counts.map(bin));
  bars.setAttribute("role", "img");
  bars.setAttribute("aria-label", present(counts.map((count, index) => count > 0 &&
    `${counted(count, "student")} from ${from(index)} to under ${from(index + 1)}`)).join(", "));
  return make("figure", { className: "chart" }, bars, make("figcaption", {}, "Students by score",
    most >= 1000 && `; the tallest bar is ${counted(most, "student")}`));
}

function showScores(summary) {
  const tile = (name, value) => make("div", {}, make("dt", {}, name), make("dd", {}, value));
  fill("scores", heading(summary.max > 0 ? `Scores, out of ${figure(summary.max)}` : "Scores"),
    make("div", { className: "overview" },
      make("dl", { className: "tiles" },
        tile("Mean", figure(summary.mean, 1)),
        tile("Median", figure(summary.median, 1)),
        tile("Std. deviation", figure(summary.deviation, 1)),
        tile("Students", summary.count.toLocaleString("en")),
        tile("Range", `${figure(summary.lowest, 1)} to ${figure(summary.highest, 1)}`),
        tile("Reliability (KR-20)", figure(summary.kr20))),
      histogram(data.histogram)));
}

function difficulty(item) {
  return item.difficulty === null ? "–" :
    [`${Math.round(100 * item.difficulty)}%`, span("meter", sized(span(""), "width", item.difficulty))];
}

function correlation({ pointBiserial }) {
  return pointBiserial === null ? "–" :
    span(pointBiserial < WEAK_CORRELATION ? "bad" : "", pointBiserial.toFixed(2).replace("-", "−"));
}

function choices(item) {
  const all = present([
    item.choices,
    item.blank > 0 && { label: "blank", count: item.blank },
    item.several > 0 && { label: "several", count: item.several },
  ]);
  const total = all.reduce((sum, choice) => sum + choice.count, 0);
  return span("choices", all.map(({ label, count, earns }) =>
    sized(span(earns ? "choice earns" : count > 0 ? "choice" : "choice faint",
      `${label} ${count}`, earns && " ✓"), "--share", count / (total || 1))));
}

function version({ name, summary, items }) {
  return [
    (name || data.versions.length > 1) && [
      make("h3", {}, name ? `Version ${name}` : "Other versions"),
      paragraph("faint", dotted(counted(summary.count, "student"), `mean ${figure(summary.mean, 1)}`,
        `median ${figure(summary.median, 1)}`, `KR-20 ${figure(summary.kr20)}`)),
    ],
    table([
      ["Question", (item) => questionName(item.id)],
      ["Key", (item) => item.answer],
      ["Difficulty", difficulty, "number"],
      ["Point-biserial", correlation, "number"],
      ["Choices", choices],
      items.some((item) => item.warning) &&
        ["Warning", (item) => item.warning && span("warning", item.warning), "remark"],
    ], items),
  ];
}

function showQuestions(versions) {
  const suspects = versions.flatMap(({ name, items }) => items.filter((item) => item.warning)
    .map((item) => questionName(item.id) + (name && ` (version ${name})`)));
  fill("questions", heading("Questions"),
    paragraph("faint", "Difficulty is the share of a question's points that the class earned. ",
      "The point-biserial says how well it agrees with the whole test: above 0.2 is sound."),
    suspects.length > 0 && paragraph("notice", `Check the key for: ${suspects.join(", ")}.`),
    versions.map(version));
}

function remark(row) {
  return [
    row.review && span("warning", row.review, " "),
    span("faint", dotted(!row.source && "no sheet", row.byHand && "set by hand",
      row.adjustment !== 0 && `adjusted by ${signed(row.adjustment)}`)),
  ];
}

function showStudents(rows) {
  fill("students", heading("Students"), listing([
    ...STUDENT_COLUMNS,
    rows.items.some((row) => row.version) && ["Version", (row) => row.version],
    ["Score", (row) => figure(row.score), "number"],
    ["Percent", (row) => (row.percent === null ? "–" : `${Math.round(row.percent)}%`), "number"],
    ["Sheet", (row) => span("faint", row.source)],
    ["Remarks", remark, "remark"],
  ], rows, "gradebook.xlsx has them all."));
}

function showAside({ ignored, repeated }) {
  fill("aside", heading("Sheets that were set aside"),
    repeated.count > 0 && [make("h3", {}, "Scanned again, and counted once"), listing([
      ...STUDENT_COLUMNS,
      ["Counted", (row) => row.source],
      ["Copies", (row) => row.copies.join(", ")],
    ], repeated)],
    ignored.count > 0 && [
      make("h3", {}, "Ignored"),
      paragraph("faint", "To put one back, add the line SHEET,ignore,no to corrections.csv."),
      listing([["Sheet", (source) => source]], ignored),
    ]);
}

// What is folded away on the screen belongs on paper.
function unfoldForPrinting() {
  const folds = [...document.querySelectorAll("#change details:not([open])")];
  folds.forEach((fold) => (fold.open = true));
  addEventListener("afterprint", () => folds.forEach((fold) => (fold.open = false)), { once: true });
}

function showReport() {
  const { absentCount } = data.review;
  document.title = `${data.title}: report`;
  fill("title", data.title);
  fill("subtitle", dotted(data.folder, counted(data.rows.count - absentCount, "sheet"),
    absentCount > 0 && `${counted(absentCount, "student")} with no sheet`));
  if (data.key === null) {
    fill("no-key", `There is no key yet. Drop key.csv, or a filled sheet, into inbox/${data.folder}/.`);
  }
  if (data.edits) {
    showChange(data);
  }
  if (data.histogram) {
    showScores(data.summary);
    const versions = data.versions.filter(({ summary }) => summary.count > 0);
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
  startReview();
  fill("contents", ["Review", "Scores", "Questions", "Students"].map((name) =>
    !byId(name.toLowerCase()).hidden && make("a", { href: `#${name.toLowerCase()}` }, name)));
  addEventListener("beforeprint", unfoldForPrinting);
}

showReport();
