// The first screen: every course and exam with its next step, and the other queues.
import {
  counted,
  dotted,
  figure,
  fill,
  make,
  paragraph,
  section,
  span,
  table,
} from "../../grading/outputs/pages/page.js";
import { field, form, input, link, placeOf, select, showTrouble } from "./parts.js";
import { Refusal, get, post, upload } from "./server.js";

const REFRESH_PERIOD = 2000; // milliseconds

export const NOT_RUNNING =
  "The daemon isn't running. What you upload or decide is kept, and takes effect once it is back.";

// Returns its label and its tab.
export function nextStep({ kind, role, hasKey, isPrinted, sheets, cases, unmarked }) {
  if (role === "marker") {
    return [unmarked > 0 ? `Mark ${counted(unmarked, "answer")}` : "See the marks", "marking"];
  }
  if (kind === "programs") {
    const label = cases > 0 ? `Review ${counted(cases, "case")}` : "See the scoreboard";
    return hasKey ? [label, "scoreboard"] : ["Set a problem", "problems"];
  }
  if (kind !== "exam") {
    return [kind === "course" ? "See the totals" : "See the scores", "totals"];
  }
  if (!hasKey) {
    return ["Add the key", "key"];
  }
  if (cases > 0) {
    return [`Review ${counted(cases, "case")}`, "review"];
  }
  if (sheets === 0) {
    return isPrinted ? ["Upload the sheets", "scans"] : ["Print the sheets", "print"];
  }
  return unmarked > 0
    ? [`Mark ${counted(unmarked, "answer")}`, "marking"]
    : ["Download the grades", "files"];
}

export function stateOf({ kind, isBroken, hasKey, sheets, cases, unmarked, mean, max }) {
  if (isBroken || kind === "course") {
    return isBroken ? span("bad", "can't be read") : "course";
  }
  return dotted(
    kind !== "exam"
      ? counted(sheets, "student")
      : sheets === 0
        ? "no sheets yet"
        : counted(sheets, "sheet"),
    !hasKey && (kind === "exam" ? "no key" : "no problem"),
    typeof mean === "number" && `mean ${figure(mean, 1)} of ${figure(max)}`,
    hasKey && sheets > 0 && cases + unmarked === 0 && "graded",
  );
}

const isBelow = (folder, top) => folder === top || folder.startsWith(`${top}/`);
const byFolder = (one, other) =>
  one.folder
    .replaceAll("/", "\t")
    .localeCompare(other.folder.replaceAll("/", "\t"), "en", { numeric: true });

function examTable(all) {
  // A folder that only holds exams is no exam itself.
  const holdsOthers = (exam) =>
    all.some((other) => other !== exam && isBelow(other.folder, exam.folder));
  const isGroup = (exam) =>
    exam.kind === "exam" && !exam.hasKey && exam.sheets + exam.cases === 0 && holdsOthers(exam);
  const exams = all.filter((exam) => exam.role === "teacher" || exam.hasKey).sort(byFolder);
  const name = (exam) => {
    const made = link(exam.title, { folder: exam.folder }, { className: exam.kind });
    const depth = exams.filter((other) => isBelow(exam.folder, other.folder)).length - 1;
    made.style.setProperty("margin-left", `${depth}rem`);
    return made;
  };
  const step = (exam) => {
    const [label, tab] = nextStep(exam);
    return !isGroup(exam) && link(label, { folder: exam.folder, tab });
  };
  return exams.length === 0
    ? paragraph("faint", "There is no exam yet.")
    : table(
        [
          ["Name", name, "name"],
          ["Next step", step, "name"],
          ["State", (exam) => (isGroup(exam) ? "folder" : stateOf(exam)), "faint long"],
        ],
        exams,
      );
}

function creation(places) {
  const name = input({ required: true, maxLength: 80, placeholder: "Quiz 1" });
  const kind = select({ exam: "An exam", course: "A course, which adds up its exams" }, "exam");
  const place = select({});
  const create = async () => {
    const typed = name.value.trim();
    if (!/^[^./\\][^/\\]*$/.test(typed)) {
      throw new Refusal("a name can't start with a dot, or have a slash in it");
    }
    const folder = `${place.value}/${typed}`;
    if ((await get("overview")).exams.some((exam) => exam.folder === folder)) {
      throw new Refusal(`there is already one called ${typed}`);
    }
    await post("folder", folder, {});
    if (kind.value === "course") {
      await upload(`${(await get("report", folder)).inbox}/course.ini`, "[course]\n");
      name.value = "";
      return paragraph("good", `✓ Now make its exams in ${folder}.`);
    }
    location.hash = placeOf({ folder });
  };
  const fields = [field("Name", name), field("It is", kind), field("In", place)];
  const refresh = () => {
    const known = [...place.options].map(({ value }) => value);
    const fresh = places().filter((value) => !known.includes(value));
    place.append(...fresh.map((value) => make("option", { value }, value)));
    // A course that has just been made is where the next exam goes.
    place.value = known.length > 0 && fresh.length > 0 ? fresh[0] : place.value;
    kind.value = fresh.length > 0 ? "exam" : kind.value;
    element.hidden = place.options.length === 0;
  };
  const element = section(
    "new",
    "New",
    form("Make it", make("div", { className: "fields" }, fields), create),
  );
  return { element, refresh };
}

function machineList(machines) {
  const columns = [
    ["Machine", ({ name }) => name, "name"],
    ["Busy", ({ busy, slots }) => `${busy} of ${slots}`, "number"],
    ["Tasks done", ({ done }) => done.toLocaleString("en"), "number"],
    ["Has", ({ kinds }) => kinds.join(", "), "faint long"],
  ];
  return (
    machines && [
      make("h2", {}, "Other machines"),
      machines.length > 0 ? table(columns, machines) : paragraph("faint", "None takes tasks now."),
    ]
  );
}

export function homeScreen(first, signal) {
  let overview = first;
  let shown;
  const exams = section("exams");
  const others = section("queues");
  const machines = section("machines");
  const places = () => [
    ...new Set([
      ...overview.queues
        .filter(({ grades }) => grades)
        .flatMap(({ folders }) => folders)
        .filter(
          (folder) =>
            !overview.exams.some(
              (exam) =>
                exam.folder === folder &&
                ((exam.hasKey && folder.includes("/")) ||
                  ["answers", "programs"].includes(exam.kind)),
            ),
        ),
      ...overview.exams
        .filter(({ kind, role }) => kind === "course" && role === "teacher")
        .map(({ folder }) => folder),
    ]),
  ];
  const maker = creation(places);
  const refresh = () => {
    const { isRunning, hasProblems, problems, queues } = overview;
    showTrouble(
      isRunning
        ? hasProblems &&
            `The daemon has trouble; tell whoever runs it. ${problems.join("; ")}`.trim()
        : NOT_RUNNING,
    );
    if (shown === JSON.stringify(overview)) {
      return;
    }
    shown = JSON.stringify(overview);
    const folders = queues.flatMap((queue) => queue.folders);
    fill(exams, examTable(overview.exams));
    fill(
      others,
      folders.length > 0 && [
        make("h2", {}, "Queues"),
        paragraph("faint", "Each answers the files that it is given."),
        make(
          "div",
          { className: "controls" },
          folders.map((folder) => link(folder, { folder }, { className: "button" })),
        ),
      ],
    );
    fill(machines, machineList(overview.machines));
    maker.refresh();
  };
  const timer = setInterval(async () => {
    overview = document.hidden ? overview : await get("overview");
    if (!signal.aborted) {
      refresh();
    }
  }, REFRESH_PERIOD);
  signal.addEventListener("abort", () => clearInterval(timer));
  refresh();
  return { element: [make("h1", {}, "Courses and exams"), exams, maker.element, others, machines] };
}
