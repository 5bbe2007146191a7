// A folder's files: those that wait, those that were refused, and every output.
import {
  controls,
  counted,
  data,
  fill,
  make,
  paragraph,
  section,
  table,
} from "../../grading/outputs/pages/page.js";
import { downloadLink, input, link, when, withoutName } from "./parts.js";
import { get, inTurn } from "./server.js";
import { Uploads } from "./uploads.js";

const REFRESH_PERIOD = 2000; // milliseconds

const PURPOSES = {
  "gradebook.xlsx": "Every score and answer, and the statistics, for Excel",
  "gradebook.csv": "Every score and answer",
  "canvas.csv": "To import into Canvas",
  "moodle.csv": "To import into Moodle",
  "report.html": "The review and the statistics, to open without the desk",
  "unmarked.csv": "The written answers that have no mark yet",
  "print.pdf": "The sheets to print",
  "hand-back.pdf": "Every student's result, to print",
  "totals.xlsx": "The course's totals, for Excel",
  "totals.csv": "The course's totals",
};

const sizeOf = (bytes) =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;

// Its first folder is the one on show; a second is where its teacher's files go.
async function fileList(folders, signal) {
  const search = input({ type: "search" });
  const [grades, held, results] = [section("grades"), section("held"), make("div", {})];
  const behind = make(
    "p",
    { className: "notice", hidden: true },
    "The latest changes are still being written to these files.",
  );
  let shown;
  const refresh = inTurn(async () => {
    const listed = await Promise.all(
      folders.map((folder) => get("folder", folder, { search: search.value })),
    );
    if (shown === JSON.stringify(listed)) {
      return;
    }
    shown = JSON.stringify(listed);
    const files = listed.flatMap((each, place) =>
      each.files.map((file) => ({ ...file, folder: folders[place] })),
    );
    const untaken = [
      ...listed
        .flatMap(({ waiting }) => waiting)
        .map(({ name, reason }) => [name, "waiting", reason ?? "it is in line"]),
      ...files
        .filter(({ name }) => name.endsWith(".err"))
        .map(({ name, text }) => [
          name.slice(0, -4),
          "refused",
          withoutName(text ?? "", name.slice(0, -4)),
        ]),
    ];
    const name = (file) => downloadLink(file.folder, file.name);
    const own = files.filter((file) => file.isGrades);
    const rest = files.filter((file) => !file.isGrades);
    const below = Object.keys(listed[0].folders).sort();
    const unseen = listed.reduce((sum, { count }) => sum + count, 0) - files.length;
    fill(
      grades,
      own.length > 0 && [
        make("h2", {}, "Grades"),
        behind,
        table(
          [
            ["File", name, "name"],
            ["What it is", (file) => PURPOSES[file.name], "faint long"],
          ],
          own,
        ),
      ],
    );
    fill(
      held,
      untaken.length > 0 && [
        make("h2", {}, "Waiting and refused"),
        table(
          [
            ["File", ([file]) => file, "name"],
            ["State", ([, state]) => state, "warning"],
            ["Why", ([, , why]) => why, "lines long"],
          ],
          untaken,
        ),
      ],
    );
    fill(
      results,
      below.length > 0 &&
        controls(
          below.map((each) =>
            link(`${each}/`, { folder: `${folders[0]}/${each}` }, { className: "button" }),
          ),
        ),
      rest.length > 0
        ? table(
            [
              ["File", name, "name"],
              ["Size", (file) => sizeOf(file.size), "number minor"],
              ["Made", (file) => when(file.time), "minor"],
              [
                "Starts with",
                (file) =>
                  !file.name.endsWith(".err") && file.text?.slice(0, 60).replaceAll("\n", " "),
                "faint long name",
              ],
            ],
            rest,
          )
        : paragraph("faint", search.value ? "No file has that in its name." : "There is none yet."),
      unseen > 0 &&
        paragraph("faint", `There are ${counted(unseen, "more file")}: find them by name.`),
    );
  });
  search.oninput = refresh;
  await refresh();
  const timer = setInterval(() => document.hidden || refresh(), REFRESH_PERIOD);
  signal.addEventListener("abort", () => clearInterval(timer));
  const finder = make("label", { className: "finder" }, "Find ", search);
  return {
    element: [grades, held, section("results", "Results", finder, results)],
    refresh,
    behind,
  };
}

export async function filesTab({ folder, signal, uploads, status }) {
  const list = await fileList([...new Set([folder, data.inbox])], signal);
  const onStatus = async ({ isWritten }) => {
    list.behind.hidden = isWritten;
    await list.refresh();
  };
  list.behind.hidden = status.isWritten;
  return {
    element: [list.element, data.state.kind !== "exam" && uploads.element],
    refresh: onStatus,
    onStatus,
  };
}

// For a folder that is no exam's.
export async function folderScreen(folder, signal) {
  const list = await fileList([folder], signal);
  const uploads = new Uploads(folder, { onResult: list.refresh });
  return { element: [make("h1", {}, folder), uploads.element, list.element] };
}
