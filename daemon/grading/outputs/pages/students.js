// The list of students, and of the sheets that were set aside.
import {
  button,
  data,
  figure,
  fill,
  listing,
  make,
  paragraph,
  searchable,
  section,
  span,
} from "./page.js";
import { remarksOn, rowName } from "./sheet.js";

const STUDENTS_SHOWN = 2000; // a browser lays out so many rows at once

// `shown` makes what a row's text is shown as.
export const studentColumns = (shown = (_, text) => text) => [
  ["Student", (row) => shown(row, row.student || "–", "student")],
  data.rows.items.some((row) => row.name) && [
    "Name",
    (row) => row.name && shown(row, row.name, "name"),
    "name",
  ],
];

// Returns its element, and a function that takes in new data. `onOpen` gets a row's name.
export function studentList(onOpen) {
  const search = make("input", { type: "search", autocomplete: "off" });
  const list = make("div", {});
  // One of a row's three links is enough for the Tab key.
  const opener = (row, text, column) =>
    button(text, () => onOpen(rowName(row)), {
      className: "link",
      tabIndex: column === "student" ? 0 : -1,
      "data-key": `${column} ${rowName(row)}`,
    });
  const refresh = () => {
    const words = searchable(search.value).split(/\s+/);
    const found = data.rows.items.filter(({ student, name, source, review }) =>
      words.every((word) => searchable(`${student} ${name} ${source} ${review}`).includes(word)),
    );
    const columns = [
      ...studentColumns(opener),
      found.some((row) => row.version) && ["Version", (row) => row.version, "minor"],
      ["Score", (row) => figure(row.score), "number"],
      [
        "Percent",
        (row) => (row.percent === null ? "–" : `${Math.round(row.percent)}%`),
        "number minor",
      ],
      ["Sheet", (row) => row.source && opener(row, row.source, "sheet"), "minor"],
      [
        "Remarks",
        (row) => [
          row.review && span("warning", row.review, " "),
          remarksOn(row) && span("faint", remarksOn(row)),
        ],
        "remark long",
      ],
    ];
    const count = search.value ? found.length : data.rows.count;
    fill(
      list,
      count > 0
        ? listing(
            columns,
            { items: found.slice(0, STUDENTS_SHOWN), count },
            "gradebook.xlsx has them all.",
          )
        : paragraph(
            "faint",
            search.value ? "Nobody matches." : "There is no sheet and no roster yet.",
          ),
    );
  };
  search.oninput = refresh;
  refresh();
  const finder = make("label", { className: "finder" }, "Find ", search);
  return { element: section("students", "Students", finder, list), refresh };
}

export function aside(decisions) {
  const { ignored, repeated } = data;
  const putBack = (source) => {
    const id = JSON.stringify([source, "put back"]);
    const decision = { words: "put back", rows: [[source, "ignore", "no"]] };
    return button("Put it back", () => decisions.change([[id, decision]]), { "data-key": id });
  };
  return (
    ignored.count + repeated.count > 0 &&
    section(
      "aside",
      "Sheets that were set aside",
      repeated.count > 0 && [
        make("h3", {}, "Scanned again, and counted once"),
        listing(
          [
            ...studentColumns(),
            ["Counted", (row) => row.source],
            ["Copies", (row) => row.copies.join(", "), "long"],
          ],
          repeated,
        ),
      ],
      ignored.count > 0 && [
        make("h3", {}, "Ignored"),
        listing(
          [
            ["Sheet", (source) => source, "name"],
            ["Change", putBack, "unprinted"],
          ],
          ignored,
        ),
      ],
    )
  );
}
