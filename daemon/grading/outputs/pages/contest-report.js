// Lays out the report of a queue that judges programs.
import { attemptList } from "./attempts.js";
import { examRemarks, heldFiles } from "./notices.js";
import {
  byId,
  counted,
  data,
  dotted,
  fill,
  make,
  openDialog,
  paragraph,
  studentName,
} from "./page.js";
import { doubts, movedVerdicts, problemList, scoreboard } from "./scoreboard.js";

function openStudent(student) {
  const entrant = data.entrants.find((each) => each.student === student);
  const counting = entrant.attempts.filter(({ standing }) => standing === "counts");
  openDialog(
    studentName(entrant),
    entrant.review && paragraph("notice", entrant.review),
    attemptList(entrant.attempts, new Set(counting.length === 1 ? [counting[0].source] : [])),
  );
}

const row = (text) => make("code", {}, text);
const advice = [
  "Drop a corrections.csv in the teacher's folder, with rows such as ",
  [row("STUDENT,PROBLEM,POINTS"), ", ", row("STUDENT/FILE,ignore,yes"), ", "],
  [row("STUDENT,late,no"), " or ", row("FOLDER,student,NUMBER"), "."],
];
const attemptCount = data.entrants.reduce((sum, { attempts }) => sum + attempts.length, 0);
document.title = `${data.title}: report`;
fill(byId("title"), data.title);
fill(
  byId("subtitle"),
  dotted(
    counted(data.problems.length, "problem"),
    counted(data.entrants.length, "student"),
    counted(attemptCount, "attempt"),
  ),
);
fill(
  byId("report"),
  examRemarks(),
  heldFiles(),
  doubts(
    openStudent,
    ({ source }) => ["To confirm it, write ", row(`${source},confirm,yes`)],
    advice,
  ),
  movedVerdicts(openStudent),
  scoreboard(openStudent),
  problemList(),
);
