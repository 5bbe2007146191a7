// The key as a grid to type or click in. It is saved as key.csv, with all that the old one said.
import { toCsv } from "../../grading/outputs/pages/drafts.js";
import { keyChange } from "../../grading/outputs/pages/exam.js";
import {
  button,
  controls,
  data,
  fill,
  make,
  paragraph,
  questionName,
  section,
  span,
} from "../../grading/outputs/pages/page.js";
import { extensionOf, field, form, handIn, input, select } from "./parts.js";
import { Refusal } from "./server.js";
import { documentUpload } from "./settings.js";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const USUAL_OPTIONS = 5;
const FIRST_QUESTIONS = 10;
const QUESTION_LIMIT = 1000; // in the grid; a file may have more
const COLUMNS = [
  "version",
  "question",
  "kind",
  "options",
  "answer",
  "points",
  "penalty",
  "tolerance",
  "partial",
  "page",
  "topic",
  "same_as",
];

const emptyRow = (question, options = "") => ({
  question,
  kind: "choice",
  options,
  answer: "",
  points: "1",
});

// A question has a row for each number of points that it gives.
function rowsOf(question) {
  const { id, kind, isDropped, answers, penalty, size, labels, tolerance, isRelative } = question;
  const traits = {
    question: questionName(id),
    kind,
    options: labels ?? String(size || ""),
    penalty: penalty || "",
    tolerance: tolerance ? `${tolerance}${isRelative ? "%" : ""}` : "",
    partial: question.partial ? "yes" : "",
    page: question.page || "",
    topic: question.topic ?? "",
    same_as: question.sameAs ?? "",
  };
  const worth = (points) =>
    answers.filter((each) => each.points === points).map(({ marks }) => marks);
  return isDropped
    ? [{ ...traits, answer: "-", points: "1" }]
    : [...new Set(answers.map(({ points }) => points))].map((points) => ({
        ...traits,
        answer: worth(points).join("|"),
        points: String(points),
      }));
}

function labelsOf({ options, answer }) {
  const highest = Math.max(
    ...[...answer.toUpperCase()].map((letter) => LETTERS.indexOf(letter) + 1),
  );
  return /^\d{0,2}$/.test(options)
    ? [...LETTERS.slice(0, Number(options) || Math.max(USUAL_OPTIONS, highest))]
    : [...options.toUpperCase().replace(/[\s,]/g, "")];
}

class KeyGrid {
  #versions;
  #chosen;
  #loaded;
  isEdited = false;
  #tabs = controls();
  #list = make("ol", { className: "key-grid" });
  #count = input({ type: "number", min: 1, max: QUESTION_LIMIT, onchange: () => this.#resize() });
  #options = input({
    type: "number",
    min: 2,
    max: 10,
    placeholder: USUAL_OPTIONS,
    onchange: () => this.#setOptions(),
  });
  #letters = input({
    placeholder: "ABDCE…",
    autocapitalize: "characters",
    oninput: () => this.#spell(),
  });

  constructor() {
    const fields = [
      field("Questions", this.#count),
      field("Options each", this.#options),
      field(
        "Type all the answers",
        this.#letters,
        "Or click them below. B|D accepts either, AC needs both, and - drops the question.",
      ),
    ];
    this.element = [make("div", { className: "fields" }, fields), this.#tabs, this.#list];
    this.load();
  }

  // It takes in another's key only while nothing here has been changed.
  load() {
    if (this.isEdited || this.#loaded === JSON.stringify(data.keys)) {
      return;
    }
    this.#loaded = JSON.stringify(data.keys);
    const blank = Array.from({ length: FIRST_QUESTIONS }, (_, place) =>
      emptyRow(String(place + 1)),
    );
    this.#versions =
      data.keys.length > 0
        ? data.keys.map(({ name, questions }) => ({ name, rows: questions.flatMap(rowsOf) }))
        : [{ name: "", rows: blank }];
    this.#chosen =
      this.#versions.find(({ name }) => name === this.#chosen?.name) ?? this.#versions[0];
    this.#draw();
  }

  #edited() {
    this.isEdited = true;
    this.#draw();
  }

  #grow(count) {
    const { rows } = this.#chosen;
    while (rows.length < count) {
      const last = Math.max(0, ...rows.map(({ question }) => parseInt(question) || 0));
      rows.push(emptyRow(String(last + 1), this.#options.value));
    }
  }

  #resize() {
    if (this.#count.value && this.#count.checkValidity()) {
      this.#grow(Number(this.#count.value));
      this.#chosen.rows.length = Number(this.#count.value);
      this.#edited();
    }
  }

  #setOptions() {
    const choices = this.#versions
      .flatMap(({ rows }) => rows)
      .filter(({ kind, options }) => kind === "choice" && /^\d*$/.test(options));
    if (this.#options.checkValidity()) {
      choices.forEach((row) => (row.options = this.#options.value));
      this.#edited();
    }
  }

  #spell() {
    const letters = (this.#letters.value.toUpperCase().match(/[\p{L}-]/gu) ?? []).slice(
      0,
      QUESTION_LIMIT,
    );
    const { rows } = this.#chosen;
    this.#grow(letters.length + rows.filter(({ kind }) => kind !== "choice").length);
    rows
      .filter(({ kind }) => kind === "choice")
      .forEach((row, place) => (row.answer = letters[place] ?? ""));
    this.#edited();
  }

  #choose(version) {
    this.#chosen = version;
    this.#letters.value = "";
    this.#draw();
  }

  #addVersion() {
    if (this.#versions.length === 1) {
      this.#versions[0].name ||= "A";
    }
    const name = [...LETTERS].find(
      (letter) => !this.#versions.some((each) => each.name === letter),
    );
    this.#versions.push({
      name,
      rows: this.#chosen.rows.map((row) => ({ ...row, answer: "", same_as: "" })),
    });
    this.isEdited = true;
    this.#choose(this.#versions.at(-1));
  }

  #removeVersion() {
    this.#versions = this.#versions.filter((each) => each !== this.#chosen);
    this.#versions[0].name = this.#versions.length === 1 ? "" : this.#versions[0].name;
    this.isEdited = true;
    this.#choose(this.#versions[0]);
  }

  #draw() {
    const tab = (version) =>
      button(
        version.name ? `Version ${version.name}` : "Other versions",
        () => this.#choose(version),
        {
          "aria-pressed": version === this.#chosen,
          "data-key": `version ${version.name}`,
        },
      );
    // A new key replaces only the versions that it has, unless it is one for all.
    const isSaved = data.keys.some(({ name }) => name === this.#chosen.name);
    const count = this.#versions.length;
    fill(
      this.#tabs,
      count > 1 && this.#versions.map(tab),
      count < LETTERS.length &&
        button("Add a version", () => this.#addVersion(), { "data-key": "add" }),
      (count === 2 || (count > 2 && !isSaved)) &&
        button("Remove this version", () => this.#removeVersion()),
    );
    this.#count.value = this.#chosen.rows.length;
    fill(
      this.#list,
      this.#chosen.rows.map((row, place) => this.#line(row, place)),
    );
  }

  #line(row, place) {
    const bubbles = span("bubbles");
    const bound = (column, name, properties) => ({
      "aria-label": `${name} of question ${row.question}`,
      "data-key": `${column} ${place}`,
      oninput: ({ target }) => {
        row[column] = target.value;
        this.isEdited = true;
        drawBubbles();
      },
      ...properties,
    });
    const text = (column, name, properties) =>
      input(bound(column, name, { value: row[column] ?? "", className: column, ...properties }));
    const onkeydown = (event) => {
      const next = this.#list.children[place + 1]?.querySelector(".answer, .points");
      if (event.key === "Enter" && next) {
        event.preventDefault();
        next.select();
      }
    };
    const answer = text("answer", "Answer", { onkeydown, autocapitalize: "characters" });
    const bubble = (label) =>
      button(
        label,
        ({ shiftKey }) => {
          answer.value = shiftKey && row.answer ? `${row.answer}|${label}` : label;
          answer.oninput({ target: answer });
        },
        {
          className: "bubble",
          tabIndex: -1,
          "aria-label": `${label} for question ${row.question}`,
          "aria-pressed": row.answer.toUpperCase().includes(label),
        },
      );
    const drawBubbles = () => fill(bubbles, row.kind === "choice" && labelsOf(row).map(bubble));
    const onchange = () => {
      Object.assign(row, { answer: "", options: "", tolerance: "", partial: "", penalty: "" });
      this.#edited();
    };
    drawBubbles();
    return make(
      "li",
      {},
      span("faint", row.question),
      select(
        { choice: "Choice", number: "Number", written: "Written" },
        row.kind,
        bound("kind", "Kind", { onchange }),
      ),
      bubbles,
      row.kind !== "written" && answer,
      row.kind === "number" &&
        make("label", {}, "±", text("tolerance", "Tolerance", { placeholder: "0 or 1%" })),
      make(
        "label",
        { className: "faint" },
        text("points", "Points", { inputMode: "decimal", onkeydown }),
        " pt",
      ),
    );
  }

  // Unanswered questions at the end are taken for none.
  toCsv() {
    const isEmpty = ({ kind, answer }) => kind !== "written" && answer.trim() === "";
    const rows = this.#versions.flatMap(({ name, rows: all }) => {
      const used = all.slice(0, all.findLastIndex((row) => !isEmpty(row)) + 1);
      const gap = used.length === 0 ? all[0] : used.find(isEmpty);
      if (gap) {
        throw new Refusal(
          `question ${gap.question}${name && ` of version ${name}`} has no answer; give one, or - to drop it`,
        );
      }
      return used.map((row) => ({ ...row, version: name }));
    });
    const columns = COLUMNS.filter(
      (column) => rows.some((row) => row[column]) || column === "answer",
    );
    return toCsv([columns, ...rows.map((row) => columns.map((column) => row[column] ?? ""))]);
  }
}

export function keyTab() {
  const questions = data.keys.flatMap((key) => key.questions);
  const fitsGrid =
    data.keys.every((key) => key.questions.length <= QUESTION_LIMIT) &&
    !questions.some(({ isForeign }) => isForeign);
  const grid = fitsGrid && new KeyGrid();
  const change = make("div", {});
  const save = async (box) => {
    const understood = await handIn(`${data.inbox}/key.csv`, grid.toCsv(), box);
    grid.isEdited = false;
    grid.load();
    return understood;
  };
  const refresh = () => {
    fill(change, keyChange());
    return grid && grid.load();
  };
  const keyName = (name) => {
    const version = name.match(/(?:key|version|form)[-_ ]+([a-z])\.[^.]+$/i)?.[1];
    return /^evaluation.*\.json$/i.test(name)
      ? name
      : `key${version ? `-${version}` : ""}${extensionOf(name)}`;
  };
  refresh();
  return {
    element: [
      section(
        "key",
        "Key",
        grid
          ? form("Save the key", grid.element, save)
          : paragraph(
              "notice",
              "This key has more to it than the grid can show. To change it, upload a new one.",
            ),
      ),
      change,
      section(
        "key-upload",
        "Or upload it",
        paragraph(
          "faint",
          "A spreadsheet, a text or Word file, or a scan of a sheet with the right answers filled in.",
        ),
        documentUpload("Upload a key", keyName, ""),
      ),
    ],
    refresh,
  };
}
