// The kinds of case that need a person. A case has an id, its sheets, a title, and `show(desk)`,
// which returns its pictures and controls. review.js says what a desk does.
"use strict";

const hasAny = (sheet, ...concerns) => concerns.some((concern) => sheet.concerns.includes(concern));
const controls = (...children) => make("div", { className: "controls" }, ...children);
const correction = (words, sheet, question, answer) => ({
  words,
  rows: [[sheet.source, question, answer]],
});
const ignoring = (sheet) =>
  [...new Set([sheet.source, ...sheet.pages.map((page) => page.source), ...sheet.copies])].map((source) => [source, "ignore", "yes"]);
const giving = (sheet, student) =>
  correction(studentName(student), sheet, "student", student.student);

function newCase(kind, sheets, title, show) {
  return {
    id: JSON.stringify([kind, sheets.map(({ id, source }) => [id, source])]),
    sheets,
    title,
    show,
  };
}

function wholeSheet(sheet) {
  const enlarge = (event) => event.currentTarget.classList.toggle("enlarged");
  return (
    sheet.picture &&
    make(
      "button",
      { type: "button", className: "sheet", onclick: enlarge },
      make("img", { src: sheet.picture, alt: `The sheet ${sheet.source}; press to enlarge it` }),
    )
  );
}

function evidence(sheet, crop, subject) {
  if (!crop) {
    return wholeSheet(sheet) || paragraph("faint", "There is no picture of this sheet.");
  }
  return [
    make("img", { className: "crop", src: crop, alt: `${subject}, as scanned` }),
    sheet.picture && make("details", {}, make("summary", {}, "The whole sheet"), wholeSheet(sheet)),
  ];
}

function ignoreButton(desk, sheet) {
  return desk.option("Ignore this sheet", "Delete", { words: "ignored", rows: ignoring(sheet) });
}

// A field whose value Enter, or its button, hands on.
function entry(label, properties, action, onEnter) {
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

function scoreEntry(label, onEnter) {
  return entry(label, { type: "number", step: "any", required: true }, "Set the score", (score) =>
    onEnter(String(Number(score))),
  );
}

function marksCase(sheet, { id, marked, labels, crop }) {
  const marking = (marks) => correction(marks || "blank", sheet, id, marks || "-");
  // A number that is written in several columns has each label more than once.
  const isChoice = labels.length > 0 && new Set(labels).size === labels.length;
  const title = `Question ${questionName(id)}`;
  return newCase([id, marked], [sheet], title, (desk) => {
    const chosen = desk.decision?.rows[0][2].replace(/^-$/, "");
    const current = chosen ?? marked;
    const toggled = (label) =>
      labels.filter((each) => (chosen ?? "").includes(each) !== (each === label)).join("");
    const bubble = (label) =>
      desk.button(
        label,
        label.length === 1 && label,
        (event) => {
          const adds = event.shiftKey || desk.takesSeveral;
          desk.decide(marking(adds ? toggled(label) : label), { stay: adds });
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
      !isChoice && entry("The answer", {}, "Set", (marks) => desk.decide(marking(marks))),
      controls(
        isChoice && labels.map(bubble),
        desk.option("Blank", "-", marking("")),
        desk.accept(`Accept ${current || "blank"}`, marking(current)),
        isChoice && desk.severalBox(),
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
  return newCase(["student", sheet.student], [sheet], title, (desk) => [
    paragraph("", problem, " Whose sheet is it?"),
    evidence(sheet, sheet.studentCrop, "The name and number"),
    studentPicker(sheet, desk.decisions, (student) => desk.decide(giving(sheet, student))),
    controls(
      sheet.hasNumber && desk.accept(`Keep ${studentName(sheet)}`, giving(sheet, sheet)),
      ignoreButton(desk, sheet),
    ),
  ]);
}

function rivalCase(sheets) {
  const keeping = (sheet) => ({
    words: `keep ${sheet.source}`,
    rows: [
      ...sheets.filter((other) => other !== sheet).flatMap(ignoring),
      ...(hasAny(sheet, "studentDoubt") ? giving(sheet, sheet).rows : []),
    ],
  });
  const rival = (desk, sheet, index) =>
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
      controls(desk.option("Keep only this one", index < 9 && String(index + 1), keeping(sheet))),
      make(
        "details",
        {},
        make("summary", {}, "It is another student's"),
        studentPicker(sheet, desk.decisions, (student) => desk.decide(giving(sheet, student))),
      ),
      wholeSheet(sheet),
    );
  return newCase("rival", sheets, `${sheets.length} sheets, one student`, (desk) => [
    paragraph("", "These sheets differ, and none counts until you choose."),
    make(
      "div",
      { className: "rivals" },
      sheets.map((sheet, index) => rival(desk, sheet, index)),
    ),
  ]);
}

function versionCase(sheet) {
  const choosing = (name) => correction(`version ${name}`, sheet, "version", name);
  const names = present(data.versions.map(({ name }) => name));
  const lacksKey = hasAny(sheet, "noKey");
  return newCase(["version", sheet.version], [sheet], "Version", (desk) => [
    paragraph(
      "",
      !sheet.version ? "The sheet has no version. " : `The version was read as ${sheet.version}. `,
      hasAny(sheet, "versionDoubt") && "Its mark is unclear. ",
      lacksKey && `There is no key for it: drop key-${sheet.version}.csv, or choose another. `,
      sheet.betterVersion && `The answers fit version ${sheet.betterVersion} far better.`,
    ),
    evidence(sheet, sheet.versionCrop, "The version"),
    controls(
      names.map((name) => desk.option(name, name.length === 1 && name, choosing(name), "bubble")),
      sheet.version && !lacksKey && desk.accept(`Accept ${sheet.version}`, choosing(sheet.version)),
      ignoreButton(desk, sheet),
    ),
  ]);
}

function unreadableCase(sheet) {
  return newCase("unreadable", [sheet], "Unreadable page", (desk) => {
    const scoring = make("div", {});
    const askForScore = (student) => {
      scoring.replaceChildren(
        scoreEntry(`Score for ${studentName(student)}`, (score) =>
          desk.decide({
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
      studentPicker(sheet, desk.decisions, askForScore),
      scoring,
      attachEntry(desk, [sheet.source]),
      controls(ignoreButton(desk, sheet)),
    ];
  });
}

function titleCase(sheet) {
  return newCase("title", [sheet], "Another exam?", (desk) => [
    paragraph("", "It was printed with another title than the other sheets."),
    evidence(sheet),
    controls(
      desk.accept("Keep it", correction("kept", sheet, "ignore", "no")),
      ignoreButton(desk, sheet),
    ),
  ]);
}

function lackCase(sheet) {
  return newCase("lack", [sheet], "Questions missing", (desk) => [
    paragraph(
      "",
      "The key has questions that this sheet lacks, so it has no score. ",
      "If the key is wrong, drop a new one.",
    ),
    evidence(sheet),
    scoreEntry("Score", (score) =>
      desk.decide(correction(`score ${score}`, sheet, "score", score)),
    ),
    controls(ignoreButton(desk, sheet)),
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
