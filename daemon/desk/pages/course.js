// A course's totals and its weights; and the scores of a queue that has tests.
import {
  button,
  controls,
  data,
  fill,
  make,
  paragraph,
  section,
  span,
  table,
} from "../../grading/outputs/pages/page.js";
import { downloadLink, field, form, handIn, input } from "./parts.js";
import { get, inTurn } from "./server.js";
import { quoted, rosterUpload } from "./settings.js";

export async function totalsTab({ folder }) {
  const isCourse = data.state.kind === "course";
  const file = isCourse ? "totals.csv" : "gradebook.csv";
  const body = make("div", {});
  const refresh = inTurn(async () => {
    const {
      rows: [head, ...rows],
      isTooLarge,
    } = await get("table", `${folder}/${file}`);
    const column = (name, place) => [
      name,
      (row) => (name === "review" && row[place] ? span("warning", row[place]) : row[place]),
    ];
    fill(
      body,
      (rows.length > 0 || isTooLarge) &&
        controls(downloadLink(folder, isCourse ? "totals.xlsx" : file)),
      rows.length > 0
        ? table(head.map(column), rows)
        : paragraph(
            "faint",
            isTooLarge ? "There are too many to show here." : "Nobody has a score yet.",
          ),
    );
  });
  await refresh();
  return {
    element: [section("totals", isCourse ? "Totals" : "Scores", body), rosterUpload()],
    refresh,
    onStatus: refresh,
  };
}

export function courseTab() {
  const grades = input({
    value: data.course.grades.map((grade) => grade.join(" ")).join(", "),
    placeholder: "A 90, B 80, C 70, F 0",
    size: 36,
  });
  const list = make("div", {});
  const groups = new Map();
  const addGroup = ({ name, exams, weight, dropLowest }) => {
    const fields = {
      name: input({ value: name, required: true, pattern: "[^\\[\\]]+", size: 12 }),
      exams: input({ value: exams, required: true }),
      weight: input({ type: "number", min: 0, step: "any", value: weight, required: true }),
      drop: input({ type: "number", min: 0, value: dropLowest, required: true }),
    };
    const remove = () => {
      groups.delete(row);
      row.remove();
    };
    const row = make(
      "div",
      { className: "fields group", role: "group", "aria-label": "A group of exams" },
      field("Group", fields.name),
      field("Exams", fields.exams, "Their names, with commas; * stands for anything"),
      field("Weight", fields.weight),
      field("Drop the lowest", fields.drop),
      button("Remove", remove),
    );
    groups.set(row, fields);
    list.append(row);
  };
  data.course.groups.forEach(addGroup);
  const save = (box) => {
    const group = ({ name, exams, weight, drop }) =>
      `\n[group ${name.value.trim()}]\nexams = ${quoted(exams.value.trim())}\nweight = ${Number(weight.value)}\ndrop_lowest = ${drop.value}\n`;
    const head = `[course]\n${grades.value.trim() && `grades = ${quoted(grades.value.trim())}\n`}`;
    return handIn(`${data.inbox}/course.ini`, head + [...groups.values()].map(group).join(""), box);
  };
  const more = button("Add a group", () =>
    addGroup({ name: "", exams: "", weight: "", dropLowest: 0 }),
  );
  const fields = [
    paragraph(
      "faint",
      "The total is the groups' weighted mean. An exam belongs to the first group that names it.",
    ),
    list,
    controls(more),
    field("Grades, each with its least percent", grades),
  ];
  return { element: section("weights", "Weights", form("Save the weights", fields, save)) };
}
