// What a person has decided in the report, until the grades have it. The browser keeps it, for all
// of the report's tabs. review.js says what such a store does.
import { data } from "./page.js";

const subjectOf = ([source, question]) => `${source}\n${question.toLowerCase()}`;

// What a row was about: which scan, and what was read there. It is null if the page can't tell.
function basisOf([source, question], sheets) {
  const sheet = sheets.get(source);
  const place = data.forms[sheet?.form]?.findIndex(
    ({ id, kind }) => id === question && kind !== "written",
  );
  const read = sheet?.notes?.find((note) => note.place === place)?.read ?? sheet?.marked?.[place];
  return sheet ? `${sheet.id} ${read ?? ""}` : null;
}

// The apostrophe keeps a spreadsheet from running a cell, and graderd takes it off again.
export function toCsv(rows) {
  const guard = (text) =>
    /^\s*[=+\-@']/.test(text) && !/^-[\d.]*$/.test(text) ? `'${text}` : text;
  const quote = (text) => (/[",;|\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  return rows.map((row) => `${row.map((cell) => quote(guard(String(cell)))).join(",")}\n`).join("");
}

export class Drafts extends EventTarget {
  #place = `graderd:${data.folder}`;
  #sheets = new Map(data.rows.items.map(({ sheet }) => [sheet?.source, sheet]));
  #made = new Map();
  #earlier = [];
  isStored = true;

  constructor() {
    super();
    const held = new Map(data.decided.map((row) => [subjectOf(row), row[2].toLowerCase()]));
    const isHeld = (row) => (held.get(subjectOf(row)) ?? "auto") === row[2].toLowerCase();
    const isOutdated = (row, basis) => basis && (basisOf(row, this.#sheets) ?? basis) !== basis;
    this.#load();
    for (const [id, { rows, bases = [] }] of this.#made) {
      if (rows.every(isHeld) || rows.some((row, place) => isOutdated(row, bases[place]))) {
        this.#made.delete(id);
      }
    }
    this.#store();
    addEventListener("storage", () => {
      this.#load();
      this.dispatchEvent(new Event("change"));
    });
  }

  // A browser may refuse storage to a file, or in a private window.
  #load() {
    try {
      if (this.isStored) {
        this.#made = new Map(JSON.parse(localStorage.getItem(this.#place)));
      }
    } catch {
      this.isStored = false;
    }
  }

  #store() {
    try {
      if (this.#made.size > 0) {
        localStorage.setItem(this.#place, JSON.stringify([...this.#made]));
      } else {
        localStorage.removeItem(this.#place);
      }
    } catch {
      this.isStored = false;
    }
  }

  get all() {
    return [...this.#made];
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  get(id) {
    return this.#made.get(id);
  }

  // Returns the entries that would put it back. A decision takes the place of any that it overrules.
  #put(entries) {
    this.#load();
    const before = new Map(this.#made);
    for (const [id, decision] of entries) {
      const subjects = new Set(decision?.rows.map(subjectOf));
      for (const [other, { rows }] of this.#made) {
        if (other === id || rows.some((row) => subjects.has(subjectOf(row)))) {
          this.#made.delete(other);
        }
      }
      if (decision) {
        const bases = decision.rows.map((row) => basisOf(row, this.#sheets));
        this.#made.set(id, { ...decision, bases });
      }
    }
    this.#store();
    this.dispatchEvent(new Event("change"));
    const ids = new Set([...entries.map(([id]) => id), ...before.keys()]);
    return [...ids]
      .filter((id) => before.get(id) !== this.#made.get(id))
      .map((id) => [id, before.get(id)]);
  }

  change(entries) {
    this.#earlier.push(this.#put(entries));
  }

  undo() {
    const entries = this.#earlier.pop();
    this.#put(entries);
    return entries[0]?.[0];
  }

  get rows() {
    return [...this.#made.values()].flatMap((decision) => decision.rows);
  }
}
