// The store of decisions that review.js describes, for the desk: each is saved as it is made.
import { post } from "./server.js";

const subjectOf = ([source, question]) => `${source}\n${question}`;

export class LiveDecisions extends EventTarget {
  #folder;
  #made = new Map(); // each also has the rows that `reopen` its case, and when it was `saved`
  #earlier = [];
  #dataTime = 0;

  constructor(folder) {
    super();
    this.#folder = folder;
  }

  // The data has changed, and has all that was saved before `time`.
  noteData(time) {
    this.#dataTime = time;
    this.dispatchEvent(new Event("change"));
  }

  forgetOpen(ids) {
    for (const id of ids) {
      if (this.#made.get(id)?.saved < this.#dataTime) {
        this.#made.delete(id);
      }
    }
  }

  get(id) {
    return this.#made.get(id);
  }

  get rows() {
    return [...this.#made.values()]
      .filter(({ saved }) => saved >= this.#dataTime)
      .flatMap((decision) => decision.rows);
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  async #save(rows) {
    return rows.length > 0 ? (await post("decisions", this.#folder, { rows })).undo : [];
  }

  #put(id, decision) {
    if (decision) {
      this.#made.set(id, { ...decision, saved: performance.now() });
    } else {
      this.#made.delete(id);
    }
  }

  async change(entries) {
    const before = entries.map(([id]) => [id, this.get(id)]);
    const rows = entries.flatMap(([, decision]) => decision?.rows ?? []);
    const subjects = new Set(rows.map(subjectOf));
    const reopening = before.flatMap(([, old]) => old?.reopen ?? []);
    const undo = await this.#save([
      ...reopening.filter((row) => !subjects.has(subjectOf(row))),
      ...rows,
    ]);
    for (const [id, decision] of entries) {
      const own = new Set(decision?.rows.map(subjectOf));
      const reopen = new Map([...undo, ...reopening].map((row) => [subjectOf(row), row]));
      const isOwn = ([subject]) => entries.length === 1 || own.has(subject);
      this.#put(
        id,
        decision && { ...decision, reopen: [...reopen].filter(isOwn).map(([, row]) => row) },
      );
    }
    this.#earlier.push({ undo, before });
  }

  async undo() {
    const { undo, before } = this.#earlier.at(-1);
    await this.#save(undo);
    this.#earlier.pop();
    before.forEach(([id, decision]) => this.#put(id, decision));
    return before[0][0];
  }
}
