// What a person has decided, by each case's id. A decision is {words, rows}, where the rows are
// those of corrections.csv.
"use strict";

class Decisions {
  #place = `graderd:${data.folder}`;
  #earlier = [];
  #made;
  isStored = true;

  // A decision whose case has gone was applied, and mustn't come back with a later case.
  constructor(cases) {
    const open = new Set(cases.map((each) => each.id));
    this.#made = new Map(this.#load().filter(([id]) => open.has(id)));
    this.#store();
  }

  #load() {
    try {
      return [...new Map(JSON.parse(localStorage.getItem(this.#place)))];
    } catch {
      return [];
    }
  }

  // A browser may refuse storage to a file, or in a private window.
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

  get count() {
    return this.#made.size;
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  get(id) {
    return this.#made.get(id);
  }

  #put(id, decision) {
    if (decision) {
      this.#made.set(id, decision);
    } else {
      this.#made.delete(id);
    }
    this.#store();
  }

  // With no decision, the case is open again.
  set(id, decision) {
    this.#earlier.push([id, this.get(id)]);
    this.#put(id, decision);
  }

  // Returns the id of the case that changed.
  undo() {
    const [id, decision] = this.#earlier.pop();
    this.#put(id, decision);
    return id;
  }

  #rows() {
    return [...this.#made.values()].flatMap((decision) => decision.rows);
  }

  // Each source's answer to one question, such as "student".
  answersTo(question) {
    return new Map(
      this.#rows()
        .filter((row) => row[1] === question)
        .map((row) => [row[0], row[2]]),
    );
  }

  // The apostrophe keeps a spreadsheet from running a cell, and graderd takes it off again.
  toCsv() {
    const guard = (text) =>
      /^\s*[=+\-@']/.test(text) && !/^-[\d.]*$/.test(text) ? `'${text}` : text;
    const quote = (text) => (/[",;|\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
    const line = (row) => `${row.map((cell) => quote(guard(cell))).join(",")}\n`;
    return [["source", "question", "answer"], ...this.#rows()].map(line).join("");
  }
}
