// Where cases are settled, one at a time, by a click or a key.
//
// Its `decisions` are a store, which sends "change" events and has: get(id); change(entries), where
// an entry is [id, a decision or nothing]; undo(), which gives the id that changed; `canUndo`; and
// the `rows` of all that it holds. The two that change it may be asynchronous, and may throw. One
// whose decisions take effect at once has forgetOpen(ids), for the cases that are open nonetheless.
import { acceptances } from "./case-parts.js";
import { allCases } from "./cases.js";
import {
  button,
  controls,
  counted,
  data,
  dotted,
  fill,
  heading,
  make,
  paragraph,
  present,
  span,
  studentName,
} from "./page.js";

const KEY_NAMES = { Delete: "Del" };
const DOUBLE_CLICK = { time: 600, reach: 40 }; // milliseconds, and pixels

function isInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return top >= -1 && bottom <= innerHeight + 1 && bottom > top;
}

function omissions({ sheets, sheetCount, picturesLeftOut, absent, absentCount }) {
  return present([
    sheets.length < sheetCount &&
      `Only the first ${sheets.length} of ${counted(sheetCount, "sheet")} to check are here.`,
    picturesLeftOut > 0 && `There was no room for ${counted(picturesLeftOut, "picture")}.`,
    (sheets.length < sheetCount || picturesLeftOut > 0) && "The rest appear as you settle these.",
    absent.length < absentCount &&
      `Only ${counted(absent.length, "student")} with no sheet are offered; ` +
        "for another, type the number.",
  ]).join(" ");
}

export class Review {
  #cases = [];
  #open; // the ids of the cases that the data has
  #current = null; // once all are settled, too
  #keys = new Map();
  #isBusy = false;
  #lastClick = null;
  #decidingClick = null;
  #queue = make("ol", { id: "queue", "aria-label": "Cases" });
  #box = make("div", { id: "case", tabIndex: -1, role: "group", "aria-labelledby": "case-title" });
  #progress = make("span", { id: "progress", role: "status" });
  #leftOut = paragraph("notice");
  #trouble = make("p", { className: "notice", role: "alert", hidden: true });
  #undoButton = button("Undo", () => this.#undo());
  takesSeveral = false;

  // `extras` may have `tools` for its bar, `lastWords` for when all is settled, and query(query).
  constructor(decisions, extras, signal) {
    this.decisions = decisions;
    this.extras = extras;
    this.element = make(
      "section",
      { id: "review" },
      make(
        "div",
        { className: "toolbar" },
        heading("Needs a person"),
        this.#progress,
        this.#undoButton,
        extras.tools,
      ),
      this.#leftOut,
      this.#trouble,
      make("div", { className: "bench" }, this.#queue, this.#box),
    );
    this.#box.addEventListener("click", (event) => this.#screenClick(event), { capture: true });
    addEventListener("keydown", (event) => this.#press(event), { signal });
    decisions.addEventListener("change", () => this.#list(), { signal });
    this.refresh();
  }

  get caseCount() {
    return this.#cases.length;
  }

  // Takes in new data. What was settled here stays listed, and the case in hand stays in hand.
  refresh() {
    const fresh = new Map(allCases().map((each) => [each.id, each]));
    this.decisions.forgetOpen?.(fresh.keys());
    const kept = this.#cases
      .filter((each) => fresh.has(each.id) || this.decisions.get(each.id) || each === this.#current)
      .map((each) => (each === this.#current ? each : (fresh.get(each.id) ?? each)));
    const known = new Set(kept.map(({ id }) => id));
    this.#cases = [...kept, ...[...fresh.values()].filter(({ id }) => !known.has(id))];
    this.#open = new Set(fresh.keys());
    fill(this.#leftOut, omissions(data.review));
    if (this.#current) {
      this.#list();
    } else {
      this.#go(this.#nextOpen(), { isQuiet: true });
    }
  }

  get decision() {
    return this.decisions.get(this.#current.id);
  }

  // A case needs no decision once its sheet is to be ignored.
  #outcomes() {
    const ignored = new Map(
      this.decisions.rows.filter((row) => row[1] === "ignore").map((row) => [row[0], row[2]]),
    );
    return this.#cases.map(
      ({ id, sheets }) =>
        this.decisions.get(id)?.words ??
        (sheets.every(({ source }) => ignored.get(source) === "yes") ? "ignored" : null) ??
        (this.#open.has(id) ? null : "settled"),
    );
  }

  #nextOpen() {
    const from = Math.max(0, this.#cases.indexOf(this.#current));
    const outcomes = this.#outcomes();
    const places = this.#cases.map((_, step) => (from + step) % this.#cases.length);
    return this.#cases[places.find((place) => outcomes[place] === null)] ?? null;
  }

  // Nothing else is decided until the store has answered, and only then does the next case come.
  async #attempt(action) {
    if (this.#isBusy) {
      return;
    }
    this.#isBusy = true;
    try {
      await action();
      fill(this.#trouble);
    } catch (error) {
      fill(this.#trouble, `Not saved: ${error.message}.`);
    }
    this.#isBusy = false;
  }

  #change(entries, stay) {
    this.#decidingClick = stay ? null : this.#lastClick;
    return this.#attempt(async () => {
      await this.decisions.change(entries);
      this.#go(stay ? this.#current : this.#nextOpen());
    });
  }

  decide(decision, { stay = false } = {}) {
    return this.#change([[this.#current.id, decision]], stay);
  }

  #undo() {
    if (this.decisions.canUndo) {
      this.#attempt(async () => {
        const id = await this.decisions.undo();
        this.#go(this.#cases.find((each) => each.id === id) ?? this.#current);
      });
    }
  }

  // The second half of a double click or tap would land on a case that nobody has seen.
  #screenClick(event) {
    const { timeStamp, clientX, clientY, detail } = event;
    const first = this.#decidingClick;
    const isSecond =
      detail > 0 &&
      first &&
      timeStamp - first.timeStamp < DOUBLE_CLICK.time &&
      Math.hypot(clientX - first.clientX, clientY - first.clientY) < DOUBLE_CLICK.reach;
    if (isSecond) {
      event.preventDefault();
      event.stopPropagation();
    }
    this.#lastClick = detail > 0 ? event : null;
  }

  // `key`, unless it is false, presses the button too.
  button(label, key, onclick, { className = "", isPressed } = {}) {
    const hint = key && key !== label && make("kbd", {}, KEY_NAMES[key] ?? key);
    const made = button([label, hint], onclick, { className });
    if (isPressed !== undefined) {
      made.setAttribute("aria-pressed", isPressed);
    }
    if (key && !this.#keys.has(key.toLowerCase())) {
      this.#keys.set(key.toLowerCase(), made);
    }
    return made;
  }

  option(label, key, decision, className) {
    const isPressed = this.decision?.words === decision.words;
    return this.button(label, key, () => this.decide(decision), { className, isPressed });
  }

  // Enter passes over a case that is settled, rather than overturn it.
  accept(label, decision) {
    const isOverruled = this.decision && this.decision.words !== decision.words;
    return this.button(label, !isOverruled && "Enter", () => this.decide(decision), {
      className: "usual",
    });
  }

  severalBox() {
    const onchange = (event) => (this.takesSeveral = event.target.checked);
    return make(
      "label",
      { className: "faint" },
      make("input", { type: "checkbox", checked: this.takesSeveral, onchange }),
      " Several",
      make("kbd", {}, "Shift"),
    );
  }

  #list() {
    const outcomes = this.#outcomes();
    const item = (each, place) => {
      const [{ name, student, source }] = each.sheets;
      const label = [
        span("what", each.title),
        span("whose", name || student || source),
        span("outcome", outcomes[place] !== null && `✓ ${outcomes[place]}`),
      ];
      const properties = { tabIndex: -1, "aria-current": each === this.#current };
      return make(
        "li",
        {},
        button(label, () => this.#go(each), properties),
      );
    };
    fill(this.#queue, this.#cases.map(item));
    const entry = this.#queue.querySelector("[aria-current=true]");
    if (entry) {
      this.#queue.scrollTop = entry.offsetTop - (this.#queue.clientHeight - entry.offsetHeight) / 2;
    }
    const settled = present(outcomes).length;
    const isDone = settled === outcomes.length;
    fill(this.#progress, isDone ? "All settled" : `${settled} of ${outcomes.length} settled`);
    this.#progress.className = isDone ? "good" : "faint";
    this.#undoButton.disabled = !this.decisions.canUndo;
  }

  #go(next, { isQuiet = false } = {}) {
    this.takesSeveral &&= next === this.#current;
    this.#current = next;
    this.#keys.clear();
    const [sheet, rival] = next?.sheets ?? [];
    fill(
      this.#box,
      make(
        "h3",
        { id: "case-title" },
        next?.title ?? "Nothing is left to settle",
        " ",
        next && span("faint", dotted(studentName(sheet), !rival && sheet.source)),
      ),
      next?.show(this) ?? paragraph("", this.extras.lastWords),
      this.#footer(),
    );
    this.#list();
    if (!isQuiet) {
      this.#box.focus({ preventScroll: true });
      this.#box.scrollIntoView({ block: "nearest" });
    }
  }

  #neighbour(step) {
    const place = this.#current ? this.#cases.indexOf(this.#current) : this.#cases.length;
    return this.#cases[place + step];
  }

  #step(step) {
    if (this.#neighbour(step) && !this.#isBusy) {
      this.#go(this.#neighbour(step));
    }
  }

  #footer() {
    const step = (label, by) =>
      button(label, () => this.#step(by), { disabled: !this.#neighbour(by) });
    const sheet = this.#current?.sheets[0];
    const asRead = sheet?.doubts ? acceptances(sheet, this.decisions) : [];
    const footer = controls(
      step("← Previous", -1),
      step("Next →", 1),
      asRead.length > 1 &&
        button(`Accept the whole sheet (${asRead.length} doubts)`, () => this.#change(asRead)),
      sheet &&
        this.decision && [
          button("Reopen", () => this.decide(undefined, { stay: true })),
          span("good", `✓ ${this.decision.words}`),
        ],
      span("faint keys", "Keys work too: what a button shows, the arrows and Ctrl+Z"),
    );
    footer.classList.add("steps");
    return footer;
  }

  // Nothing is decided out of sight. A case that is taller than the window can't be seen whole.
  #canSee(control) {
    return (
      isInView(control) && (isInView(this.#box.firstChild) || this.#box.offsetHeight > innerHeight)
    );
  }

  #press(event) {
    const { top, bottom } = this.#box.getBoundingClientRect();
    const isTyping = event.target.matches("input:not([type=checkbox]), select, textarea");
    if (isTyping && event.key === "Escape" && this.#box.contains(event.target)) {
      this.#box.focus({ preventScroll: true });
    }
    // Enter belongs to whichever control has the focus.
    const isTaken = event.key === "Enter" && event.target.matches("button, a, summary");
    const isAway = bottom <= 0 || top > innerHeight || document.querySelector("dialog[open]");
    if (isTyping || isTaken || isAway || event.altKey) {
      return;
    }
    this.#lastClick = null;
    const key = event.key.toLowerCase();
    const isCommand = event.ctrlKey || event.metaKey;
    const action = isCommand ? key === "z" && (() => this.#undo()) : this.#actionFor(key, event);
    const field = this.#box.querySelector(":scope > .picker input, :scope > form input");
    if (action) {
      event.preventDefault();
      action(event);
    } else if (/^[\p{L}\d]$/u.test(key) && !isCommand && field && this.#canSee(field)) {
      field.focus();
    }
  }

  // A key that is held down may move, but mustn't settle case after case unseen.
  #actionFor(key, { repeat }) {
    const pressed = this.#keys.get(key);
    const step = { arrowleft: -1, arrowright: 1 }[key];
    if (step || (key === "enter" && !pressed && this.#current && this.decision)) {
      return () => this.#step(step ?? 1);
    }
    return !repeat && pressed && this.#canSee(pressed) && pressed.onclick;
  }
}
