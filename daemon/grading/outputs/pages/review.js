// The desk at which cases are settled, one at a time, by a click or a key.
"use strict";

const KEY_NAMES = { Delete: "Del" };

class Desk {
  #cases;
  #place = 0;
  #keys = new Map();
  #ignored;
  #entries;
  takesSeveral = false;

  constructor(cases, decisions) {
    this.#cases = cases;
    this.decisions = decisions;
    this.#entries = cases.map((each, place) =>
      make(
        "button",
        { type: "button", tabIndex: -1, onclick: () => this.#go(place) },
        span("what", each.title),
        span("whose", each.sheets[0].name || each.sheets[0].student || each.sheets[0].source),
        span("outcome"),
      ),
    );
    fill(
      "queue",
      this.#entries.map((entry) => make("li", {}, entry)),
    );
    byId("undo").onclick = () => this.#undo();
    byId("save").onclick = () => this.#save();
    addEventListener("keydown", (event) => this.#press(event));
    this.#update();
    this.#go(this.#nextOpen(0) ?? 0);
  }

  get decision() {
    return this.decisions.get(this.#cases[this.#place].id);
  }

  // A case needs no decision once its sheet is to be ignored.
  #outcome({ id, sheets }) {
    const isIgnored = sheets.every(({ source }) => this.#ignored.get(source) === "yes");
    return this.decisions.get(id)?.words ?? (isIgnored ? "ignored" : null);
  }

  #nextOpen(from) {
    const places = this.#cases.map((_, step) => (from + step) % this.#cases.length);
    return places.find((place) => this.#outcome(this.#cases[place]) === null);
  }

  decide(decision, { stay = false } = {}) {
    this.decisions.set(this.#cases[this.#place].id, decision);
    this.#update();
    this.#go(stay ? this.#place : (this.#nextOpen(this.#place) ?? this.#place));
  }

  #undo() {
    if (this.decisions.canUndo) {
      const id = this.decisions.undo();
      this.#update();
      this.#go(this.#cases.findIndex((each) => each.id === id));
    }
  }

  #save() {
    if (this.decisions.count > 0) {
      const href = URL.createObjectURL(new Blob([this.decisions.toCsv()], { type: "text/csv" }));
      make("a", { href, download: "corrections.csv" }).click();
    }
  }

  // `key`, unless it is false, presses the button too.
  button(label, key, onclick, { className = "", isPressed } = {}) {
    const button = make(
      "button",
      { type: "button", className, onclick },
      label,
      key && key !== label && make("kbd", {}, KEY_NAMES[key] ?? key),
    );
    if (isPressed !== undefined) {
      button.setAttribute("aria-pressed", isPressed);
    }
    if (key && !this.#keys.has(key.toLowerCase())) {
      this.#keys.set(key.toLowerCase(), onclick);
    }
    return button;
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

  #update() {
    this.#ignored = this.decisions.answersTo("ignore");
    const outcomes = this.#cases.map((each) => this.#outcome(each));
    outcomes.forEach((outcome, place) => {
      const text = outcome === null ? "" : `✓ ${outcome}`;
      const label = this.#entries[place].querySelector(".outcome");
      if (label.textContent !== text) {
        label.textContent = text;
      }
    });
    const settled = present(outcomes).length;
    const isDone = settled === outcomes.length;
    fill(
      "progress",
      isDone
        ? "All settled. Save, and drop the file in."
        : `${settled} of ${outcomes.length} settled`,
    );
    byId("progress").className = isDone ? "good" : "faint";
    byId("undo").disabled = !this.decisions.canUndo;
    byId("save").disabled = this.decisions.count === 0;
    fill(
      "where",
      "Grades change once you save corrections.csv and drop it into ",
      make("strong", {}, `inbox/${data.folder}/`),
      ". Then reload this page.",
      !this.decisions.isStored &&
        " This browser won't remember your decisions, so save them first.",
    );
  }

  #go(place) {
    if (place < 0 || place >= this.#cases.length) {
      return;
    }
    this.takesSeveral &&= place === this.#place;
    this.#entries[this.#place].removeAttribute("aria-current");
    this.#place = place;
    this.#keys.clear();
    const { title, sheets, show } = this.#cases[place];
    fill(
      "case",
      make(
        "h3",
        { id: "case-title" },
        title,
        " ",
        span("faint", dotted(studentName(sheets[0]), sheets.length === 1 && sheets[0].source)),
      ),
      show(this),
      this.#footer(),
    );
    byId("case").focus({ preventScroll: true });

    const entry = this.#entries[place];
    entry.setAttribute("aria-current", "true");
    byId("queue").scrollTop =
      entry.offsetTop - (byId("queue").clientHeight - entry.offsetHeight) / 2;
  }

  #footer() {
    const step = (label, place) =>
      Object.assign(
        this.button(label, false, () => this.#go(place)),
        { disabled: !this.#cases[place] },
      );
    return make(
      "div",
      { className: "controls steps" },
      step("← Previous", this.#place - 1),
      step("Next →", this.#place + 1),
      this.decision && [
        this.button("Reopen", false, () => this.decide(undefined, { stay: true })),
        span("good", `✓ ${this.decision.words}`),
      ],
      span("faint keys", "Keys work too: what a button shows, the arrows, Ctrl+Z and Ctrl+S"),
    );
  }

  #press(event) {
    const { top, bottom } = byId("case").getBoundingClientRect();
    const isTyping = event.target.matches("input:not([type=checkbox])");
    if (isTyping && event.key === "Escape") {
      byId("case").focus({ preventScroll: true });
    }
    // Nothing is decided out of sight, and Enter belongs to whichever control has the focus.
    const isTaken = event.key === "Enter" && event.target.matches("button, a, summary");
    if (isTyping || isTaken || event.altKey || bottom < 0 || top > innerHeight) {
      return;
    }
    const key = event.key === "Backspace" ? "delete" : event.key.toLowerCase();
    const action =
      event.ctrlKey || event.metaKey
        ? { z: () => this.#undo(), s: () => this.#save() }[key]
        : this.#actionFor(key, event.repeat);
    if (action) {
      event.preventDefault();
      action(event);
    } else if (/^[\p{L}\d]$/u.test(key) && !event.ctrlKey && !event.metaKey) {
      byId("case").querySelector(":scope > .picker input, :scope > form input")?.focus();
    }
  }

  // A key that is held down may move, but mustn't settle case after case unseen.
  #actionFor(key, isRepeat) {
    const step = { arrowleft: -1, arrowright: 1 }[key];
    if (step) {
      return () => this.#go(this.#place + step);
    }
    const next = key === "enter" && this.decision && (() => this.#go(this.#place + 1));
    return !isRepeat && (this.#keys.get(key) ?? next);
  }
}

function showOmissions({ sheets, sheetCount, picturesLeftOut, absent, absentCount }) {
  const omissions = present([
    sheets.length < sheetCount &&
      `Only the first ${sheets.length} of ${counted(sheetCount, "sheet")} to check are here.`,
    picturesLeftOut > 0 && `There was no room for ${counted(picturesLeftOut, "picture")}.`,
    (sheets.length < sheetCount || picturesLeftOut > 0) && "The rest appear as you settle these.",
    absent.length < absentCount &&
      `Only ${counted(absent.length, "student")} with no sheet are offered; ` +
        "for another, type the number.",
  ]);
  if (omissions.length > 0) {
    fill("left-out", omissions.join(" "));
  }
}

function startReview() {
  const cases = [...examCases(), ...casesOf(data.review.sheets)];
  const decisions = new Decisions(cases);
  if (cases.length === 0) {
    showCalm();
    return;
  }
  byId("review").hidden = false;
  showOmissions(data.review);
  fill(
    "printed-cases",
    table(
      [
        ["Student", studentName],
        ["Sheet", (sheet) => sheet.source],
        ["Why", (sheet) => sheet.review],
      ],
      data.review.sheets,
    ),
  );
  new Desk(cases, decisions);
}
