// The kinds of case that need a person. A case has an id, its sheets, a title, and `show(review)`,
// which returns its pictures and controls. review.js says what a review does.
import {
  choosing,
  correction,
  entry,
  evidence,
  giving,
  hasAny,
  idOf,
  ignoring,
  marking,
  scoreEntry,
  wholeSheet,
} from "./case-parts.js";
import {
  controls,
  data,
  dotted,
  figure,
  make,
  paragraph,
  present,
  questionName,
  span,
  studentName,
} from "./page.js";
import { studentPicker } from "./picker.js";

function newCase(subject, sheets, title, show) {
  return { id: sheets.map((sheet) => idOf(sheet, subject)).join(), sheets, title, show };
}

const ignoreButton = (review, sheet) =>
  review.option("Ignore this sheet", "Delete", ignoring(sheet));

function marksCase(sheet, { id, marked, labels, crop }) {
  const withMarks = (marks) => marking(sheet, id, marks);
  // A number that is written in several columns has each label more than once.
  const isChoice = labels.length > 0 && new Set(labels).size === labels.length;
  const title = `Question ${questionName(id)}`;
  return newCase(id, [sheet], title, (review) => {
    const chosen = review.decision?.rows[0][2].replace(/^-$/, "");
    const current = chosen ?? marked;
    const toggled = (label) =>
      labels.filter((each) => (chosen ?? "").includes(each) !== (each === label)).join("");
    const bubble = (label) =>
      review.button(
        label,
        label.length === 1 && label,
        (event) => {
          const adds = event.shiftKey || review.takesSeveral;
          review.decide(withMarks(adds ? toggled(label) : label), { stay: adds });
        },
        { className: "bubble", isPressed: (chosen ?? "").includes(label) },
      );
    return [
      paragraph(
        "",
        "The marks are unclear. They were read as ",
        make("strong", {}, marked || "blank"),
        ".",
      ),
      evidence(sheet, crop, title),
      !isChoice && entry("The answer", {}, "Set", (marks) => review.decide(withMarks(marks))),
      controls(
        isChoice && labels.map(bubble),
        review.option("Blank", "-", withMarks("")),
        review.accept(`Accept ${current || "blank"}`, withMarks(current)),
        isChoice && review.severalBox(),
      ),
    ];
  });
}

function studentCase(sheet) {
  const [title, problem] = !sheet.hasNumber
    ? ["No student number", "The sheet has no number."]
    : hasAny(sheet, "unknownStudent")
      ? ["Unknown student", `${sheet.student} isn't on the roster.`]
      : sheet.otherNumber
        ? ["Student number", `The file is ${sheet.student}'s, but it reads ${sheet.otherNumber}.`]
        : ["Student number", `The number is unclear. It was read as ${sheet.student}.`];
  return newCase("student", [sheet], title, (review) => [
    paragraph("", problem, " Whose sheet is it?"),
    evidence(sheet, sheet.studentCrop, "The name and number"),
    studentPicker(sheet, review.decisions, (student) => review.decide(giving(sheet, student))),
    controls(
      sheet.hasNumber && review.accept(`Keep ${studentName(sheet)}`, giving(sheet, sheet)),
      ignoreButton(review, sheet),
    ),
  ]);
}

function rivalCase(sheets) {
  const keeping = (sheet) => ({
    words: `keep ${sheet.source}`,
    rows: [
      ...sheets.filter((other) => other !== sheet).flatMap((other) => ignoring(other).rows),
      ...(hasAny(sheet, "studentDoubt") ? giving(sheet, sheet).rows : []),
    ],
  });
  const rival = (review, sheet, index) =>
    make(
      "div",
      {},
      paragraph(
        "",
        make("strong", {}, sheet.source),
        " ",
        span(
          "faint",
          dotted(
            sheet.version && `version ${sheet.version}`,
            sheet.score !== null && `${figure(sheet.score)} of ${figure(sheet.max)}`,
          ),
        ),
      ),
      sheet.studentCrop &&
        make("img", { className: "crop", src: sheet.studentCrop, alt: "The name and number" }),
      controls(review.option("Keep only this one", index < 9 && String(index + 1), keeping(sheet))),
      make(
        "details",
        {},
        make("summary", {}, "It is another student's"),
        studentPicker(sheet, review.decisions, (student) => review.decide(giving(sheet, student))),
      ),
      wholeSheet(sheet),
    );
  return newCase("rival", sheets, `${sheets.length} sheets, one student`, (review) => [
    paragraph("", "These sheets differ, and none counts until you choose."),
    make(
      "div",
      { className: "rivals" },
      sheets.map((sheet, index) => rival(review, sheet, index)),
    ),
  ]);
}

function versionCase(sheet) {
  const names = present(data.versions.map(({ name }) => name));
  const lacksKey = hasAny(sheet, "noKey");
  return newCase("version", [sheet], "Version", (review) => [
    paragraph(
      "",
      !sheet.version ? "The sheet has no version. " : `The version was read as ${sheet.version}. `,
      hasAny(sheet, "versionDoubt") && "Its mark is unclear. ",
      lacksKey && `There is no key for it: drop key-${sheet.version}.csv, or choose another. `,
      sheet.betterVersion && `The answers fit version ${sheet.betterVersion} far better.`,
    ),
    evidence(sheet, sheet.versionCrop, "The version"),
    controls(
      names.map((name) =>
        review.option(name, name.length === 1 && name, choosing(sheet, name), "bubble"),
      ),
      sheet.version &&
        !lacksKey &&
        review.accept(`Accept ${sheet.version}`, choosing(sheet, sheet.version)),
      ignoreButton(review, sheet),
    ),
  ]);
}

function unreadableCase(sheet) {
  return newCase("unreadable", [sheet], "Unreadable page", (review) => {
    const scoring = make("div", {});
    const askForScore = (student) => {
      scoring.replaceChildren(
        scoreEntry(`Score for ${studentName(student)}`, (score) =>
          review.decide({
            words: `${student.student}, score ${score}`,
            rows: [...giving(sheet, student).rows, [sheet.source, "score", score]],
          }),
        ),
      );
      scoring.querySelector("input").focus();
    };
    return [
      paragraph("", `It couldn't be read: ${sheet.rejection}`),
      wholeSheet(sheet),
      paragraph(
        "faint",
        "Ignore it, and scan it again if need be; or pick its student and give a score.",
      ),
      studentPicker(sheet, review.decisions, askForScore),
      scoring,
      attachEntry(review, [sheet.source]),
      controls(ignoreButton(review, sheet)),
    ];
  });
}

function titleCase(sheet) {
  return newCase("title", [sheet], "Another exam?", (review) => [
    paragraph("", "It was printed with another title than the other sheets."),
    evidence(sheet),
    controls(
      review.accept("Keep it", correction("kept", sheet, "ignore", "no")),
      ignoreButton(review, sheet),
    ),
  ]);
}

function lackCase(sheet) {
  return newCase("lack", [sheet], "Questions missing", (review) => [
    paragraph(
      "",
      "The key has questions that this sheet lacks, so it has no score. ",
      "If the key is wrong, drop a new one.",
    ),
    evidence(sheet),
    scoreEntry("Score", (score) =>
      review.decide(correction(`score ${score}`, sheet, "score", score)),
    ),
    controls(ignoreButton(review, sheet)),
  ]);
}

function attachEntry(review, sources) {
  return entry("It belongs to the student or sheet", { required: true }, "Attach", (owner) =>
    review.decide({
      words: `attached to ${owner}`,
      rows: sources.map((source) => [source, "attach", owner]),
    }),
  );
}

// Of each doubled page, the scan at this place among its like is kept.
function keepingScan(doubled, place) {
  const placeOf = (page) => doubled.filter(({ number }) => number === page.number).indexOf(page);
  return {
    words: `scan ${place + 1} kept`,
    rows: doubled
      .filter((page) => placeOf(page) !== place)
      .map((page) => [page.source, "ignore", "yes"]),
  };
}

function pagesCase(sheet) {
  const doubled = sheet.pages.filter((page) => page.isDoubled);
  const shown = (page) =>
    make("div", {}, paragraph("faint", `Page ${page.number}: ${page.source}`), wholeSheet(page));
  const title = doubled.length > 0 ? "Doubled page" : "Missing or stray page";
  return newCase(["pages", sheet.flaw], [sheet], title, (review) => [
    paragraph("", make("strong", {}, sheet.flaw), "."),
    doubled.length > 0
      ? controls(
          review.option("Keep the first scan", "1", keepingScan(doubled, 0)),
          review.option("Keep the second", "2", keepingScan(doubled, 1)),
        )
      : [
          paragraph("faint", "Scan what is missing and drop it in, or settle it here."),
          !sheet.hasNumber &&
            attachEntry(
              review,
              sheet.pages.map((page) => page.source),
            ),
          controls(
            review.option(
              "Grade what there is",
              false,
              correction("as it is", sheet, "pages", "yes"),
            ),
            ignoreButton(review, sheet),
          ),
        ],
    make("div", { className: "rivals" }, sheet.pages.filter((page) => page.picture).map(shown)),
  ]);
}

function voidMarkCase(sheet, { id, given, flaw, crop }) {
  const title = `Mark for question ${questionName(id)}`;
  return newCase(id, [sheet], title, (review) => [
    paragraph("", `The key or the rubric has changed, and "${given}" no longer stands: ${flaw}.`),
    evidence(sheet, crop, title),
    entry("Points or items", { required: true }, "Set", (mark) =>
      review.decide(correction(mark, sheet, id, mark)),
    ),
  ]);
}

const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

function queryCase(query) {
  return newCase("query", [query], capitalised(query.title), (review) => [
    paragraph("", query.text),
    paragraph("faint", "No score that this bears on is exported until it is settled."),
    controls(
      review.option(
        "It is right as it is",
        false,
        correction("confirmed", query, "confirm", "yes"),
      ),
    ),
    review.extras.query?.(query),
    wholeSheet(query),
  ]);
}

function heldCase(file) {
  return newCase("held", [file], file.isWaiting ? "Unused file" : "Refused file", (review) => [
    paragraph("lines", file.reason),
    paragraph("faint", "Put it right and drop it again, or go on without it."),
    controls(
      review.option("Go on without it", "Delete", correction("ignored", file, "ignore", "yes")),
    ),
  ]);
}

// For each sheet, what may make its other cases needless comes first.
function casesOf(sheets) {
  return sheets.flatMap((sheet) => {
    const rivals = hasAny(sheet, "rival")
      ? sheets.filter((other) => other.student === sheet.student)
      : [];
    return present([
      rivals.length > 1 && rivals[0] === sheet && rivalCase(rivals),
      hasAny(sheet, "unreadable") && unreadableCase(sheet),
      hasAny(sheet, "pages") && pagesCase(sheet),
      hasAny(sheet, "otherTitle") && titleCase(sheet),
      rivals.length === 0 &&
        hasAny(sheet, "studentDoubt", "noStudent", "unknownStudent") &&
        studentCase(sheet),
      hasAny(sheet, "versionDoubt", "noVersion", "noKey", "otherVersion") && versionCase(sheet),
      hasAny(sheet, "lacksQuestions") && lackCase(sheet),
      sheet.doubts.map((doubt) => marksCase(sheet, doubt)),
      sheet.voidMarks.map((mark) => voidMarkCase(sheet, mark)),
    ]);
  });
}

// A file that is still in the inbox has no id, and can't be decided about.
export function allCases() {
  return [
    ...data.queries.map(queryCase),
    ...data.held.items.filter(({ id }) => id).map(heldCase),
    ...casesOf(data.review.sheets),
  ];
}
