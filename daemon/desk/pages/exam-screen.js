// One exam or course, in tabs that follow its changes. A tab is a function of {folder, place, signal,
// decisions, uploads, open} that returns {element, refresh}, or a promise of that.
import { keyChange, keyWarnings } from "../../grading/outputs/pages/exam.js";
import { examRemarks, heldFiles } from "../../grading/outputs/pages/notices.js";
import {
  button,
  counted,
  data,
  fill,
  make,
  paragraph,
  section,
  setData,
  span,
} from "../../grading/outputs/pages/page.js";
import { Review } from "../../grading/outputs/pages/review.js";
import { openSheet } from "../../grading/outputs/pages/sheet.js";
import { statistics } from "../../grading/outputs/pages/statistics.js";
import { aside, studentList } from "../../grading/outputs/pages/students.js";
import { handInTab, problemsTab, rulesTab, scoreboardTab } from "./contest.js";
import { courseTab, totalsTab } from "./course.js";
import { filesTab } from "./files.js";
import { mendForm } from "./form-mender.js";
import { historyOf, historyTab } from "./history.js";
import { NOT_RUNNING, nextStep, stateOf } from "./home.js";
import { keyTab } from "./key-grid.js";
import { LiveDecisions } from "./live-decisions.js";
import { markingTab } from "./marking.js";
import { following, link, showTrouble } from "./parts.js";
import { follow, get, inTurn } from "./server.js";
import { printTab, rosterUpload, settingsTab } from "./settings.js";
import { Uploads } from "./uploads.js";

const hasWritten = () =>
  data.keys.some(({ questions }) => questions.some(({ kind }) => kind === "written"));

function steps(folder) {
  const { hasKey, hasRoster, isPrinted, sheets, cases, unmarked } = data.state;
  const [, next] = nextStep(data.state);
  const step = (tab, label, isDone, words) =>
    make(
      "li",
      { className: tab === next ? "next" : isDone ? "done" : "" },
      link(label, { folder, tab }),
      span("faint", isDone && span("good", "✓ "), words),
    );
  const isGraded = hasKey && sheets > 0;
  return make(
    "ol",
    { className: "steps-list" },
    step(
      "key",
      "Add the key",
      hasKey,
      hasKey ? `${data.key} is in force` : "Type it, click it or upload it",
    ),
    step(
      "students",
      "Add the roster",
      hasRoster,
      hasRoster ? "Sheets get their students' names" : "If you want names",
    ),
    step(
      "print",
      "Print the sheets",
      isPrinted,
      isPrinted ? "They are ready" : "Or use any form that you have",
    ),
    step(
      "scans",
      "Upload the sheets",
      sheets > 0,
      sheets > 0 ? counted(sheets, "sheet") : "Scans, or photos from a phone",
    ),
    step(
      "review",
      "Review",
      isGraded && cases === 0,
      cases > 0 ? `${counted(cases, "case")} for a person` : "No sheet is in doubt",
    ),
    hasWritten() &&
      step("marking", "Mark the written answers", isGraded && unmarked === 0, `${unmarked} to go`),
    step("files", "Download the grades", false, "For Excel, Canvas or Moodle"),
  );
}

const startTab = ({ folder }) =>
  following(() => [
    examRemarks(),
    section("start", "Steps", steps(folder)),
    keyWarnings().length > 0 &&
      paragraph(
        "notice",
        "The key may be wrong: see the ",
        link(counted(keyWarnings().length, "warning"), { folder, tab: "statistics" }),
        ".",
      ),
    heldFiles(),
    keyChange(),
  ]);

function scansTab({ uploads }) {
  const held = following(heldFiles);
  return { element: [uploads.element, held.element], refresh: held.refresh };
}

function reviewTab({ folder, decisions, signal }) {
  const query = (asked) =>
    asked.picture &&
    asked.layout &&
    make(
      "div",
      { className: "controls" },
      button("Mend it by pointing", () => mendForm(asked)),
    );
  const lastWords = [
    "Each decision is saved. To change any other answer, see ",
    link("the students", { folder, tab: "students" }),
    ".",
  ];
  const review = new Review(decisions, { query, lastWords }, signal);
  return { element: review.element, refresh: () => review.refresh() };
}

function studentsTab({ decisions, open }) {
  const list = studentList(open);
  const rest = following(() => aside(decisions));
  const refresh = () => [list, rest].forEach((part) => part.refresh());
  return { element: [rosterUpload(), list.element, rest.element], refresh };
}

const statisticsTab = () =>
  following(
    () =>
      statistics() ||
      section("scores", "Statistics", paragraph("faint", "Nobody has a score yet.")),
  );

// Each is its name, label, function and any count to show. The first is where the screen opens.
function tabsFor({ kind, cases, unmarked }) {
  if (kind === "programs") {
    return [
      ["scoreboard", "Scoreboard", scoreboardTab, cases],
      ["problems", "Problems", problemsTab],
      ["scans", "Upload", handInTab],
      ["files", "Files", filesTab],
      ["history", "History", historyTab],
      ["settings", "Settings", rulesTab],
    ];
  }
  if (kind !== "exam") {
    return [
      ["totals", kind === "course" ? "Totals" : "Scores", totalsTab],
      kind === "course" && ["settings", "Weights", courseTab],
      ["files", "Files", filesTab],
      ["history", "History", historyTab],
    ].filter(Boolean);
  }
  return [
    ["start", "Start", startTab],
    ["key", "Key", keyTab],
    ["print", "Print", printTab],
    ["scans", "Upload", scansTab],
    ["review", "Review", reviewTab, cases],
    hasWritten() && ["marking", "Mark", markingTab, unmarked],
    ["students", "Students", studentsTab],
    ["statistics", "Statistics", statisticsTab],
    ["files", "Files", filesTab],
    ["history", "History", historyTab],
    ["settings", "Settings", settingsTab],
  ].filter(Boolean);
}

function showStatus(status) {
  showTrouble(
    status ? !status.isRunning && NOT_RUNNING : "The desk can't be reached. Trying again…",
  );
}

export async function examScreen(folder, signal) {
  const title = make("h1", {});
  const subtitle = paragraph("faint");
  const tabs = make("nav", { className: "tabs", "aria-label": "Parts" });
  const body = make("div", {});
  const decisions = new LiveDecisions(folder);
  const open = (name) =>
    openSheet(name, decisions, {
      isLive: true,
      below: (row) => historyOf(folder, row),
      markingLink: (row, question) =>
        link("Mark", { folder, tab: "marking", question, source: row.sheet.source }),
    });
  let place, tab, tabLeaving;
  let uploads = null;
  let status = { isWritten: true };

  const showHead = () => {
    const all = tabsFor(data.state);
    const chosen = all.find(([name]) => name === place?.tab) ?? all[0];
    const item = ([name, label, , count]) =>
      link(
        [label, count > 0 && span("count", count)],
        { folder, tab: name },
        { "aria-current": name === chosen[0] && "page" },
      );
    fill(title, data.state.title);
    fill(subtitle, stateOf(data.state));
    fill(tabs, all.map(item));
    return chosen[2];
  };
  const load = inTurn(async () => {
    const time = performance.now();
    const fresh = await get("report", folder);
    if (!signal.aborted) {
      setData(fresh);
      showHead();
      decisions.noteData(time);
      uploads?.refresh();
      await tab?.refresh?.(status);
    }
  });
  const go = async (fresh) => {
    place = fresh;
    tabLeaving?.abort();
    document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
    const own = (tabLeaving = new AbortController());
    tab = null;
    const made = await showHead()({
      folder,
      place,
      signal: own.signal,
      decisions,
      uploads,
      open,
      status,
    });
    if (!own.signal.aborted) {
      tab = made;
      fill(body, tab.element);
      tabs
        .querySelector("[aria-current=page]")
        .scrollIntoView({ block: "nearest", inline: "nearest" });
      tab.start?.();
    }
  };

  await load();
  uploads = new Uploads(data.inbox, { open: data.state.kind === "exam" && open });
  signal.addEventListener("abort", () => tabLeaving?.abort());
  const onChange = (fresh) => {
    showStatus(fresh);
    status = fresh ?? status;
    return fresh && (fresh.version === data.version ? tab?.onStatus?.(status) : load());
  };
  follow(folder, onChange, signal);
  return { element: [title, subtitle, tabs, body], go };
}

// A marker has that one tab, and none of the report's data.
export async function markerScreen(folder, signal) {
  const { title } = await get("marking", folder);
  const body = make("div", {});
  let tab, tabLeaving;
  const go = async (place) => {
    tabLeaving?.abort();
    const own = (tabLeaving = new AbortController());
    const made = await markingTab({ folder, place, signal: own.signal });
    if (!own.signal.aborted) {
      tab = made;
      fill(body, tab.element);
      tab.start?.();
    }
  };
  const onChange = (status) => {
    showStatus(status);
    return status && tab?.refresh();
  };
  signal.addEventListener("abort", () => tabLeaving?.abort());
  follow(folder, onChange, signal);
  return { element: [make("h1", {}, title), body], go };
}
