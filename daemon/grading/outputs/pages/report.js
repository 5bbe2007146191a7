// Lays out the report, and saves what is decided in it as corrections.csv.
import { Drafts, toCsv } from "./drafts.js";
import { keyChange, keyWarnings } from "./exam.js";
import { examRemarks, heldFiles } from "./notices.js";
import {
  button,
  byId,
  counted,
  data,
  dotted,
  fill,
  make,
  paragraph,
  questionName,
  section,
  studentName,
  table,
} from "./page.js";
import { Review } from "./review.js";
import { openSheet } from "./sheet.js";
import { statistics } from "./statistics.js";
import { aside, studentList } from "./students.js";

const drafts = new Drafts();

function save() {
  if (drafts.rows.length > 0) {
    const text = toCsv([["source", "question", "answer"], ...drafts.rows]);
    const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
    make("a", { href, download: "corrections.csv" }).click();
  }
}

// It stays in view while anything has yet to reach the grades.
function saveBar() {
  const count = make("summary", {});
  const list = make("div", {});
  const bar = make(
    "aside",
    { id: "to-save", "aria-label": "Decisions to save" },
    make("details", {}, count, list),
    button(["Save corrections.csv", make("kbd", {}, "Ctrl+S")], save, { className: "primary" }),
    paragraph(
      "faint",
      "Grades change once you drop that file into ",
      make("strong", {}, `inbox/${data.folder}/`),
      ". Then reload this page.",
      !drafts.isStored && " This browser won't remember your decisions, so save them first.",
    ),
  );
  const columns = [
    ["Sheet", ([, { rows }]) => rows[0][0], "name"],
    ["About", ([, { rows }]) => questionName(rows[0][1])],
    ["Decided", ([, { words }]) => words],
    ["Change", ([id]) => button("Take back", () => drafts.change([[id]]), { "data-key": id })],
  ];
  const refresh = () => {
    bar.hidden = drafts.all.length === 0;
    fill(count, `${counted(drafts.all.length, "decision")} to save`);
    fill(list, table(columns, drafts.all));
  };
  drafts.addEventListener("change", refresh);
  refresh();
  return bar;
}

// For when there is no case.
function calm() {
  const warnings = keyWarnings();
  return (
    data.key !== null &&
    data.held.count + data.unmarked === 0 &&
    section(
      "calm",
      null,
      warnings.length === 0
        ? make("strong", { className: "good" }, "✓ Nothing needs a person.")
        : [
            "No sheet is in doubt, but the key may be: see the ",
            make("a", { href: "#questions" }, counted(warnings.length, "warning")),
            ".",
          ],
    )
  );
}

function reviewing() {
  const lastWords = "Save corrections.csv, and drop it in.";
  const review = new Review(drafts, { lastWords });
  const columns = [
    ["Student", studentName],
    ["Sheet", (sheet) => sheet.source],
    ["Why", (sheet) => sheet.review],
  ];
  review.element.append(make("div", { id: "printed-cases" }, table(columns, data.review.sheets)));
  return review.caseCount > 0 ? review.element : calm();
}

// What is folded away on the screen belongs on paper.
function unfoldForPrinting() {
  const folds = [...document.querySelectorAll("#change details:not([open])")];
  folds.forEach((fold) => (fold.open = true));
  addEventListener("afterprint", () => folds.forEach((fold) => (fold.open = false)), {
    once: true,
  });
}

const { absentCount } = data.review;
document.title = `${data.title}: report`;
fill(byId("title"), data.title);
fill(
  byId("subtitle"),
  dotted(
    data.folder,
    counted(data.rows.count - absentCount, "sheet"),
    absentCount > 0 && `${counted(absentCount, "student")} with no sheet`,
  ),
);
fill(
  byId("report"),
  data.key === null &&
    make(
      "p",
      { id: "no-key", className: "notice" },
      `There is no key yet. Drop key.csv, or a filled sheet, into inbox/${data.folder}/.`,
    ),
  examRemarks(),
  data.unmarked > 0 &&
    paragraph(
      "notice",
      `${data.marked} of ${counted(data.marked + data.unmarked, "written answer")} are marked. `,
      "unmarked.csv lists the rest with their pictures: fill in its answer column, and drop it ",
      "in. Until then those students' scores are too low, and aren't exported.",
    ),
  heldFiles(),
  keyChange(),
  reviewing(),
  statistics(),
  data.rows.count > 0 && studentList((name) => openSheet(name, drafts)).element,
  aside(drafts),
  saveBar(),
);
fill(
  byId("contents"),
  ["Review", "Scores", "Questions", "Students"].map(
    (name) => byId(name.toLowerCase()) && make("a", { href: `#${name.toLowerCase()}` }, name),
  ),
);
addEventListener("beforeprint", unfoldForPrinting);
addEventListener("keydown", (event) => {
  if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s") {
    event.preventDefault();
    save();
  }
});
