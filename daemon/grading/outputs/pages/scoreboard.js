// Students over problems, whose verdicts have moved, and who needs a person. `open` shows a student.
import { verdictOf } from "./attempts.js";
import {
  button,
  counted,
  data,
  dotted,
  figure,
  make,
  paragraph,
  section,
  span,
  studentName,
  table,
} from "./page.js";

const opener = (entrant, open, label = studentName(entrant), key = "") =>
  button(label, () => open(entrant.student), {
    className: "link",
    "data-key": `${entrant.student} ${key}`,
  });

function effortCell(entrant, problem, place, open) {
  const effort = entrant.efforts[place];
  const own = entrant.attempts.filter((attempt) => attempt.problem === problem.name);
  const shown = own.find(({ standing }) => standing === "counts") ?? own.at(-1);
  if (!shown && !effort?.byHand) {
    return span("faint", "–");
  }
  const { points, byHand } = effort;
  const look = points >= problem.points ? "full" : points > 0 ? "part" : "none";
  const why = byHand
    ? "set by hand"
    : shown.standing !== "counts"
      ? shown.standing
      : dotted(shown.verdict, shown.isLate && "late");
  const label = [
    make("strong", {}, figure(points)),
    span("faint", dotted(why, own.length > 1 && `${own.length} tries`)),
  ];
  return Object.assign(opener(entrant, open, label, problem.name), { className: `effort ${look}` });
}

export function scoreboard(open) {
  const ranked = data.entrants.toSorted(
    (one, other) => (other.score ?? -Infinity) - (one.score ?? -Infinity) || 0,
  );
  const places = new Map(ranked.map(({ score }, place) => [score, place + 1]).reverse());
  const total = (entrant) => [
    entrant.isExcused ? "excused" : make("strong", {}, figure(entrant.score)),
    entrant.review && span("warning", " ?"),
  ];
  const columns = [
    ["Rank", ({ score }) => (score === null ? "" : places.get(score)), "number minor"],
    ["Student", (entrant) => opener(entrant, open), "name"],
    [`Of ${figure(data.problems.reduce((sum, { points }) => sum + points, 0))}`, total, "number"],
    ...data.problems.map((problem, place) => [
      problem.name,
      (entrant) => effortCell(entrant, problem, place, open),
    ]),
  ];
  return section(
    "scoreboard",
    "Scoreboard",
    ranked.length > 0
      ? table(columns, ranked)
      : paragraph("faint", "Nothing has been handed in yet."),
  );
}

export function problemList(more) {
  const solvers = (place) =>
    data.entrants.filter(({ efforts }) => efforts[place]?.points >= data.problems[place].points)
      .length;
  const columns = [
    ["Problem", ({ name, title }) => dotted(name, title !== name && title), "name"],
    ["Points", ({ points }) => figure(points), "number"],
    ["Solved by", (problem) => solvers(data.problems.indexOf(problem)), "number"],
    ["Rules", ({ policy }) => policy, "long"],
    more,
  ];
  return section(
    "problems",
    "Problems",
    data.problems.length > 0
      ? table(columns, data.problems)
      : paragraph("notice", "No problem has been set yet."),
  );
}

// `confirm` gives what answers a query. `advice` is shown above the students.
export function doubts(open, confirm, advice) {
  const doubted = data.entrants.filter(
    ({ review }) => review && !review.endsWith("see the report"),
  );
  const columns = [
    ["Student", (entrant) => opener(entrant, open, undefined, "review"), "name"],
    ["Why", ({ review }) => review, "long"],
  ];
  return (
    doubted.length + data.queries.length > 0 &&
    section(
      "review",
      "For a person",
      paragraph("faint", "Until these are settled, their scores stay out of the exports. ", advice),
      data.queries.map((query) => paragraph("notice", query.text, " ", confirm(query))),
      doubted.length > 0 && table(columns, doubted),
    )
  );
}

export function movedVerdicts(open) {
  const moved = data.entrants.flatMap((entrant) =>
    entrant.attempts
      .filter((each) => each.verdict !== each.earlierVerdict || each.share !== each.earlierShare)
      .map((attempt) => ({ entrant, ...attempt })),
  );
  const withShare = (verdict, share) => [
    verdictOf({ verdict, share }),
    share > 0 && share < 1 && ` ${figure(share * 100, 0)}%`,
  ];
  const columns = [
    ["Student", ({ entrant, source }) => opener(entrant, open, undefined, source), "name"],
    ["File", ({ source }) => source, "minor"],
    ["Was", (each) => withShare(each.earlierVerdict, each.earlierShare)],
    ["Now", (each) => withShare(each.verdict, each.share)],
  ];
  return (
    moved.length > 0 &&
    section(
      "change",
      "Whose verdict moved",
      paragraph(
        "faint",
        `Judging again, after the tests last changed, moved ${counted(moved.length, "verdict")}.`,
      ),
      table(columns, moved),
    )
  );
}
