// One student's pages and answers, flagged or not, to look at and to change.
import {
  acceptances,
  choosing,
  correction,
  entry,
  giving,
  idOf,
  ignoring,
  marking,
  wholeSheet,
} from "./case-parts.js";
import {
  button,
  controls,
  data,
  dotted,
  figure,
  fill,
  make,
  paragraph,
  present,
  questionName,
  signed,
  span,
  studentName,
} from "./page.js";
import { studentPicker } from "./picker.js";

const OUTCOME_SIGNS = {
  r: ["good", "✓", "right"],
  p: ["warning", "½", "partly right"],
  w: ["bad", "✗", "wrong"],
  i: ["faint", "–", "no answer"],
  d: ["faint", "·", "not counted"],
};

export const rowName = (row) => row.sheet?.source ?? row.student;

export function remarksOn(row) {
  return dotted(
    !row.sheet && "no sheet",
    row.isExcused && "excused",
    row.byHand && "set by hand",
    row.adjustment !== 0 && `adjusted by ${signed(row.adjustment)}`,
  );
}

// What was typed as a choice's marks, in the form's own order; or null if it has no such boxes.
function marksIn(typed, { kind, labels }) {
  const letters = [...typed.toUpperCase().replace(/^-$|[\s,]/g, "")];
  const isChoice = kind === "choice" && labels.length > 0 && new Set(labels).size === labels.length;
  if (!isChoice || labels.some((label) => [...label].length > 1)) {
    return typed.trim();
  }
  const marks = labels.filter((label) => letters.includes(label.toUpperCase()));
  return marks.length === new Set(letters).size ? marks.join("") : null;
}

class SheetPanel {
  #name;
  #row;
  #decisions;
  #extras;
  #refreshers = [];
  #drawnFor;
  #title = make("h2", { id: "sheet-title" });
  #summary = make("div", { role: "status" });
  #trouble = make("p", { className: "notice", role: "alert", hidden: true });
  #body = make("div", { className: "sheet-body" });

  constructor(name, decisions, extras) {
    this.#name = name;
    this.#decisions = decisions;
    this.#extras = extras;
    this.element = make(
      "dialog",
      { id: "sheet-panel", "aria-labelledby": "sheet-title" },
      make(
        "header",
        {},
        make("div", {}, this.#title, this.#summary, this.#trouble),
        button("Close", () => this.element.close()),
      ),
      this.#body,
    );
  }

  // A student with no sheet is named by their number.
  get #subject() {
    return this.#row.sheet ?? { source: this.#row.student };
  }

  #draft(subject) {
    return this.#extras.isLive ? undefined : this.#decisions.get(idOf(this.#subject, subject));
  }

  async #change(entries) {
    try {
      await this.#decisions.change(entries);
      fill(this.#trouble);
    } catch (error) {
      fill(this.#trouble, `Not saved: ${error.message}.`);
      this.refresh();
    }
  }

  #decide(subject, decision) {
    return this.#change([[idOf(this.#subject, subject), decision]]);
  }

  #rule(subject, words, answer) {
    return this.#decide(subject, correction(words, this.#subject, subject, answer));
  }

  // An element whose contents follow the data, while the fields around it keep what is typed.
  #following(element, contents) {
    this.#refreshers.push(() => fill(element, contents()));
    return element;
  }

  refresh() {
    const row = data.rows.items.find((each) => rowName(each) === this.#name);
    if (!row) {
      this.element.close();
      return;
    }
    this.#row = row;
    const shape = JSON.stringify([row.sheet?.pages, data.forms[row.sheet?.form], row.sheet?.key]);
    if (shape !== this.#drawnFor) {
      this.#drawnFor = shape;
      this.#draw();
    }
    fill(this.#title, studentName(row) || row.source);
    const drafts = ["student", "version", "adjust", "score", "excuse", "ignore"].map(
      (subject) => this.#draft(subject)?.words,
    );
    fill(
      this.#summary,
      make(
        "strong",
        {},
        row.score === null ? "No score" : `${figure(row.score)} of ${figure(row.max)}`,
      ),
      " ",
      span("faint", dotted(row.version && `version ${row.version}`, row.source, remarksOn(row))),
      row.review && paragraph("warning", row.review),
      drafts.some(Boolean) && paragraph("warning", `To save: ${dotted(drafts)}`),
    );
    this.#refreshers.forEach((refresh) => refresh());
  }

  #draw() {
    const { sheet } = this.#row;
    const pictures = present(sheet?.pages.map(wholeSheet) ?? []);
    this.#refreshers = [];
    fill(
      this.#body,
      make(
        "div",
        {},
        sheet?.marked && this.#answers(),
        sheet?.pages.length > 0 && this.#identity(),
        this.#rulings(),
        this.#extras.below && this.#following(make("div", {}), () => this.#extras.below(this.#row)),
      ),
      pictures.length > 0 && make("div", { className: "pages" }, pictures),
    );
  }

  #answers() {
    const { sheet } = this.#row;
    const items = data.versions.find(({ name }) => name === sheet.key)?.items ?? [];
    const keys = new Map(items.map(({ id, answer }) => [id, answer]));
    const hasKey = /[^.]/.test(sheet.outcomes);
    const accept = () => {
      const reviewed = data.review.sheets.find(({ source }) => source === sheet.source);
      const entries = reviewed ? acceptances(reviewed, this.#decisions) : [];
      return (
        entries.length > 0 && button("Accept the whole sheet as read", () => this.#change(entries))
      );
    };
    return [
      make("h3", {}, "Answers"),
      paragraph("faint", "Type over an answer, and press Enter. Leave it empty for no mark."),
      this.#following(controls(), accept),
      make(
        "ul",
        { className: "answers" },
        data.forms[sheet.form].map(
          (question, place) =>
            (!hasKey || sheet.outcomes[place] !== "." || sheet.marked[place] !== "") &&
            this.#answer(question, place, keys.get(question.id)),
        ),
      ),
    ];
  }

  #answer(question, place, key) {
    const { id, kind, labels } = question;
    const name = `Question ${questionName(id)}`;
    const link = kind === "written" && this.#extras.markingLink?.(this.#row, id);
    const input = make("input", {
      autocomplete: "off",
      readOnly: Boolean(link),
      "aria-label": name,
    });
    input.oninput = () => input.setCustomValidity("");
    input.onchange = () => {
      const marks = marksIn(input.value, question);
      if (marks === null) {
        input.setCustomValidity(`${name} has only ${labels.join(", ")}.`);
        input.reportValidity();
      } else {
        input.defaultValue = input.value;
        const isCleared = kind === "written" && marks === "";
        this.#decide(id, marking(this.#subject, id, isCleared ? "auto" : marks));
      }
    };
    const item = make("li", { className: kind }, span("faint", questionName(id)), input);
    const details = () => {
      const { marked, outcomes, notes } = this.#row.sheet;
      const note = notes.find((each) => each.place === place);
      const draft = this.#draft(id)?.rows[0][2].replace(/^-$/, "");
      const [colour, sign, title] = OUTCOME_SIGNS[outcomes[place]] ?? [];
      if (input.value === input.defaultValue) {
        input.value = input.defaultValue =
          draft === "auto" ? (note?.read ?? "") : (draft ?? marked[place]);
      }
      const isOpen = note?.isOpen && draft === undefined;
      const isDecided = note && !note.isOpen && kind !== "written" && draft === undefined;
      const reopen = () => this.#rule(id, "as it was read", "auto");
      item.classList.toggle("open", Boolean(isOpen));
      return [
        draft === undefined &&
          sign &&
          kind !== "written" &&
          make("span", { className: colour, title }, sign),
        key && (outcomes[place] !== "r" || kind === "written") && span("faint", key),
        isOpen && span("warning", "unclear"),
        isDecided && button(`Reopen: read as ${note.read || "blank"}`, reopen, { "data-key": id }),
        draft !== undefined && [
          span("warning", "to save"),
          button("Take back", () => this.#decide(id, undefined), { "data-key": id }),
        ],
        link,
      ];
    };
    item.append(this.#following(span("details"), details));
    return item;
  }

  #identity() {
    const row = this.#row;
    const sheet = { ...row.sheet, student: row.student, hasNumber: true, copies: row.copies };
    const versions = present(data.versions.map(({ name }) => name));
    const version = (name) =>
      button(name, () => this.#decide("version", choosing(sheet, name)), {
        className: "bubble",
        "aria-pressed": name === (this.#draft("version")?.rows[0][2] ?? this.#row.version),
        "data-key": `version ${name}`,
      });
    return [
      make("h3", {}, "The sheet"),
      versions.length > 0 && this.#following(controls(), () => ["Version", versions.map(version)]),
      make(
        "details",
        {},
        make("summary", {}, "It is another student's"),
        studentPicker(sheet, this.#decisions, (each) =>
          this.#decide("student", giving(sheet, each)),
        ),
      ),
      controls(button("Ignore this sheet", () => this.#decide("ignore", ignoring(sheet)))),
    ];
  }

  #rulings() {
    const points = (label, subject, action) =>
      entry(label, { type: "number", step: "any", required: true }, action, (value) =>
        this.#rule(subject, `${subject} ${Number(value)}`, String(Number(value))),
      );
    const withdraw = (label, subject) =>
      button(label, () => this.#rule(subject, `no ${subject}`, "auto"), { "data-key": subject });
    return [
      make("h3", {}, "The score"),
      points("Add points", "adjust", "Adjust"),
      points("Or give it outright", "score", "Set the score"),
      this.#following(controls(), () => [
        this.#row.adjustment !== 0 && withdraw("Withdraw the adjustment", "adjust"),
        this.#row.byHand && withdraw("Withdraw the given score", "score"),
        this.#row.isExcused
          ? withdraw("Count this exam again", "excuse")
          : button("Excuse from this exam", () => this.#rule("excuse", "excused", "yes"), {
              "data-key": "excuse",
            }),
      ]),
    ];
  }
}

// `extras` may have `isLive`, where the data soon shows each decision; below(row), for more to
// show; and markingLink(row, question), where written answers are marked elsewhere.
export function openSheet(name, decisions, extras = {}) {
  const panel = new SheetPanel(name, decisions, extras);
  const refresh = () => panel.refresh();
  decisions.addEventListener("change", refresh);
  panel.element.onclose = () => {
    decisions.removeEventListener("change", refresh);
    panel.element.remove();
  };
  document.body.append(panel.element);
  panel.element.showModal();
  refresh();
}
