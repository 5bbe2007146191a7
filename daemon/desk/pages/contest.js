// The tabs of a queue that judges programs.
import { attemptList } from "../../grading/outputs/pages/attempts.js";
import { examRemarks, heldFiles } from "../../grading/outputs/pages/notices.js";
import {
  button,
  controls,
  data,
  figure,
  make,
  openDialog,
  paragraph,
  section,
  studentName,
} from "../../grading/outputs/pages/page.js";
import {
  doubts,
  movedVerdicts,
  problemList,
  scoreboard,
} from "../../grading/outputs/pages/scoreboard.js";
import {
  attempt,
  field,
  fileButton,
  following,
  form,
  handIn,
  input,
  outcomeBox,
  select,
} from "./parts.js";
import { post } from "./server.js";
import { documentUpload, rewritten, rosterUpload, settingIn } from "./settings.js";

const fieldsOf = (...fields) => make("div", { className: "fields" }, fields);

function pointsForm({ student }, decide) {
  const problem = select(
    Object.fromEntries(
      data.problems.map(({ name, points }) => [name, `${name} (of ${figure(points)})`]),
    ),
  );
  const points = input({ inputMode: "decimal" });
  const fields = fieldsOf(
    field("Problem", problem),
    field("Points", points, "Empty for what the judge gives"),
  );
  return form("Set the points", fields, () =>
    decide(student, problem.value, points.value.trim() || "auto"),
  );
}

function ownerForm({ student }, decide) {
  const number = input({ required: true });
  const fields = fieldsOf(
    field("Whose work is this?", number, "A number on the roster, or this name again to keep it"),
  );
  return form("Say whose", fields, () => decide(student, "student", number.value));
}

// For a file that came by other ways, or under a name that tells no problem.
function handInForm({ student }) {
  const box = outcomeBox();
  const send =
    ({ name }) =>
    ([file]) =>
      file &&
      attempt(box, () => handIn(`${data.inbox}/${student}/${name}/${file.name}`, file, box));
  return [
    controls(
      data.problems.map((problem) => fileButton(`Hand in for ${problem.name}`, send(problem))),
    ),
    box,
  ];
}

// Returns what shows the student's latest state.
function showStudent(folder, student) {
  const decide = async (...row) => void (await post("decisions", folder, { rows: [row] }));
  const toggle = (label, ...row) =>
    button(label, () => decide(...row), { "data-key": row.slice(0, 2).join() });
  const actions = ({ source, standing, isLate }) =>
    controls(
      standing === "ignored"
        ? toggle("Count it again", source, "ignore", "auto")
        : toggle("Ignore it", source, "ignore", "yes"),
      isLate && toggle("Take it as on time", source, "late", "no"),
    );
  const find = () => data.entrants.find((each) => each.student === student);
  const first = find();
  const opened = new Set();
  const state = following(() => {
    const entrant = find();
    if (!entrant) {
      dialog.close();
      return [];
    }
    return [
      paragraph(
        "",
        make(
          "strong",
          {},
          entrant.score === null
            ? "No score"
            : `${figure(entrant.score)} of ${figure(entrant.max)}`,
        ),
      ),
      entrant.review && paragraph("notice", entrant.review),
      attemptList(entrant.attempts, opened, actions),
      controls(
        entrant.isExcused
          ? toggle("Don't excuse", student, "excuse", "no")
          : toggle("Excuse", student, "excuse", "yes"),
        entrant.isUnknown && toggle("Ignore all of it", student, "ignore", "yes"),
      ),
    ];
  });
  const dialog = openDialog(
    studentName(first),
    state.element,
    first.isUnknown && ownerForm(first, decide),
    pointsForm(first, decide),
    handInForm(first),
  );
  return () => dialog.open && state.refresh();
}

export function scoreboardTab({ folder }) {
  let refreshStudent;
  const open = (student) => (refreshStudent = showStudent(folder, student));
  const confirm = ({ source }) =>
    button("That is right", () =>
      post("decisions", folder, { rows: [[source, "confirm", "yes"]] }),
    );
  const board = following(() => [
    examRemarks(),
    heldFiles(),
    doubts(open, confirm),
    movedVerdicts(open),
    scoreboard(open),
  ]);
  return { element: board.element, refresh: () => [board.refresh(), refreshStudent?.()] };
}

export function problemsTab() {
  const box = outcomeBox();
  const replace = ({ name }) =>
    fileButton(
      "New tests",
      ([file]) => file && attempt(box, () => handIn(`${data.inbox}/${name}.zip`, file, box)),
      { accept: ".zip,.kpp" },
    );
  const list = following(() => problemList(["Change", replace]));
  const about =
    "A ZIP file of tests such as 01.in and 01.ans, or a problem package. The problem gets the file's name. " +
    "Under a name that is in use it replaces that problem, and every attempt is judged again.";
  return {
    element: [
      list.element,
      box,
      section(
        "set",
        "Set a problem",
        paragraph("faint", about),
        documentUpload("Upload a problem", (name) => name, ".zip,.kpp"),
      ),
    ],
    refresh: list.refresh,
  };
}

export function handInTab({ uploads }) {
  const about =
    "Canvas's or Moodle's download of all submissions, as it is; or a folder for each student; or programs that are named after their students.";
  return { element: [paragraph("faint", about), uploads.element, rosterUpload()] };
}

// The form has what holds for all problems. The lines of each one's own stay as they are.
export function rulesTab() {
  const parts = () => (data.settings ?? "").split(/^(?=\s*\[problem\s)/im);
  const general = () => (/^\s*\[problem\s/i.test(parts()[0]) ? "" : parts()[0]);
  const own = () => (data.settings ?? "").slice(general().length);
  const known = (key) => settingIn(general(), key);
  const isLocal = /^(\d{4}-\d\d-\d\d[T ]\d\d:\d\d)?$/.test(known("deadline"));
  const fields = {
    title: input({ value: known("title") }),
    counts: select(
      { "": "The best", latest: "The latest" },
      /^la/i.test(known("counts")) ? "latest" : "",
    ),
    deadline: isLocal
      ? input({ type: "datetime-local", value: known("deadline").replace(" ", "T") })
      : input({ value: known("deadline") }),
    late_penalty: input({ value: known("late_penalty") }),
    max_attempts: input({ value: known("max_attempts"), inputMode: "numeric" }),
    points: input({ value: known("points"), inputMode: "decimal" }),
  };
  const shown = fieldsOf(
    field("Title", fields.title, "For the exports"),
    field("The attempt that counts", fields.counts),
    field("Deadline", fields.deadline, "By the server's clock"),
    field("A late attempt loses", fields.late_penalty, "20%, or 10% per day. Empty for all"),
    field("Attempts at each problem", fields.max_attempts, "Empty for no limit"),
    field("Points for each problem", fields.points, "Empty for its own"),
  );
  const save = (box) => handIn(`${data.inbox}/exam.ini`, rewritten(general(), fields) + own(), box);
  return { element: section("settings", "Settings", form("Save the settings", shown, save)) };
}
