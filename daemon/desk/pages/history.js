// What was decided and dropped, by whom and when, with a way back from each.
import {
  button,
  controls,
  data,
  dotted,
  fill,
  make,
  paragraph,
  questionName,
  section,
  span,
  table,
} from "../../grading/outputs/pages/page.js";
import { attempt, extensionOf, handIn, outcomeBox, when } from "./parts.js";
import { download, get, inTurn, post } from "./server.js";

const KINDS = {
  problems: "Problems",
  key: "Key",
  roster: "Roster",
  settings: "Settings",
  rubric: "Rubric",
  course: "Weights",
  print: "Print order",
  paper: "Question paper",
  layout: "Layout",
  withdrawal: "Layout withdrawn",
};

const shownAnswer = (answer) => ({ auto: "withdrawn", "-": "blank" })[answer] ?? answer;
const subject = (question) =>
  /^q\d/.test(question) ? `Question ${questionName(question)}` : question;

function changeTable(folder, changes, box, showsSheet) {
  const students = new Map(
    data.rows?.items.map((row) => [row.sheet?.source, row.name || row.student]),
  );
  const undo = ({ row: [source, question], before }) =>
    button(
      "Undo",
      () =>
        attempt(box, () =>
          post("decisions", folder, { rows: [[source, question, ...before]] }).then(() => []),
        ),
      {
        "aria-label": `Undo ${subject(question)} of ${source}`,
        "data-key": `undo ${source} ${question}`,
      },
    );
  const what = ({ row: [, question, answer, comment], before: [earlier] }) => [
    `${subject(question)}: `,
    earlier !== "auto" && span("faint", `${shownAnswer(earlier)} → `),
    make("strong", {}, shownAnswer(answer)),
    comment && span("faint", ` ${comment}`),
  ];
  return table(
    [
      showsSheet && ["Sheet", ({ row: [source] }) => dotted(students.get(source), source), "name"],
      ["Change", what, "name"],
      ["Undo", (change) => (change.isLatest ? undo(change) : span("faint", "replaced"))],
      ["By", ({ who, file, time }) => dotted(who, file, when(time)), "faint long"],
    ],
    changes,
  );
}

const pastOfSheet = make("div", {});
let shownFor;

// For a student's own sheet. It is filled in once the answer comes.
export function historyOf(folder, row) {
  const about = [row.sheet?.source, row.student, ...row.copies].filter(Boolean).join("\n");
  const asked = `${folder}\n${about}\n${data.version}`;
  if (asked !== shownFor) {
    fill(pastOfSheet, shownFor?.startsWith(`${folder}\n${about}\n`) && [...pastOfSheet.childNodes]);
    shownFor = asked;
    get("history", folder, { about }).then(({ changes }) => {
      const box = outcomeBox();
      if (asked === shownFor) {
        fill(
          pastOfSheet,
          changes.length > 0 && [
            make("h3", {}, "History"),
            box,
            changeTable(folder, changes, box, false),
          ],
        );
      }
    });
  }
  return pastOfSheet;
}

function documentTable(folder, documents, box) {
  const target = (each, name) => `${data.inbox}${each.folder.slice(folder.length)}/${name}`;
  const restore = (each) => async () => {
    const name = each.name.includes("-desk-") ? each.kind + extensionOf(each.name) : each.name;
    return handIn(target(each, name), await download(each.address), box);
  };
  const withdraw = (each) => () => handIn(target(each, "layout.txt"), "withdraw\n", box);
  const lastLayout = documents.find(({ kind }) => kind === "layout" || kind === "withdrawal");
  const action = (each, place = documents.indexOf(each)) => {
    const isLatest = documents.findIndex(({ kind }) => kind === each.kind) === place;
    const [label, act] =
      each === lastLayout && each.kind === "layout"
        ? ["Withdraw", withdraw]
        : ["Use again", restore];
    return label === "Withdraw" || (each.address && !isLatest)
      ? button(label, () => attempt(box, act(each)), {
          "aria-label": `${label}: ${each.name} of ${when(each.time)}`,
        })
      : isLatest && span("faint", "the latest");
  };
  return table(
    [
      ["What", ({ kind }) => KINDS[kind]],
      [
        "File",
        ({ name, address }) =>
          address ? make("a", { href: address, download: name }, name) : name,
        "name",
      ],
      ["Undo", (each) => action(each)],
      ["When", ({ time }) => when(time), "faint long"],
    ],
    documents,
  );
}

export async function historyTab({ folder }) {
  const [decided, dropped] = [make("div", {}), make("div", {})];
  const [decidedBox, droppedBox] = [outcomeBox(), outcomeBox()];
  let skip = 0;
  const skips = [];
  const refresh = inTurn(async () => {
    const { changes, count, documents } = await get("history", folder, { skip });
    const turn = (label, isPossible, to) =>
      isPossible && button(label, () => ((skip = to()), refresh()), { "data-key": label });
    fill(
      decided,
      count > 0
        ? changeTable(folder, changes, decidedBox, true)
        : paragraph("faint", "Nothing has been decided yet."),
      controls(
        turn("← Newer", skip > 0, () => skips.pop()),
        turn(
          "Older →",
          skip + changes.length < count,
          () => (skips.push(skip), skip + changes.length),
        ),
      ),
    );
    fill(
      dropped,
      documents.length > 0
        ? documentTable(folder, documents, droppedBox)
        : paragraph("faint", "There is none yet."),
    );
  });
  await refresh();
  return {
    element: [
      section("decided", "Decisions", decidedBox, decided),
      section("dropped", "Keys, rosters and settings", droppedBox, dropped),
    ],
    refresh,
  };
}
