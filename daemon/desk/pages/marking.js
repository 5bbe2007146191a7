// Marks written answers, a question at a time, with no names in sight.
import {
  button,
  controls,
  counted,
  dotted,
  figure,
  fill,
  make,
  paragraph,
  questionName,
  section,
  span,
  table,
} from "../../grading/outputs/pages/page.js";
import { attempt, field, input, link, outcomeBox } from "./parts.js";
import { RubricList } from "./rubric-list.js";
import { Refusal, get, inTurn, post } from "./server.js";

const RENEWAL_PERIOD = 30000; // milliseconds; the desk takes an answer back after several
const DOUBLE_CLICK_TIME = 500;

const windowId = crypto.getRandomValues(new Uint32Array(2)).join("-");
const hinted = (label, key) => [label, make("kbd", {}, key)];

const describe = ({ points, flaw, given, comment, marker }) =>
  dotted(
    flaw ? `"${given}" no longer stands: ${flaw}` : `${figure(points)} points`,
    comment,
    marker && `by ${marker}`,
  );

class Marking {
  #folder;
  #question;
  #answer = null;
  #trail = []; // the ids of those that were left, the latest last
  #isBusy = false;
  #clickedAt = -Infinity;
  #rubric;
  #points = input({ inputMode: "decimal", size: 6, oninput: () => this.#typePoints() });
  #comment = input({ maxLength: 1000, className: "comment" });
  #total = make("strong", { role: "status" });
  #title = make("h2", { tabIndex: -1 });
  #pictures = make("div", { className: "writing" });
  #notes = make("div", {});
  #box = outcomeBox();
  #buttons = controls();
  #entry;

  constructor(folder, question, signal) {
    this.#folder = folder;
    this.#question = question;
    this.#rubric = new RubricList(folder, question, () => this.#chooseItems());
    const onsubmit = (event) => {
      event.preventDefault();
      this.#save();
    };
    this.#entry = make(
      "form",
      { onsubmit },
      make(
        "div",
        { className: "fields" },
        field(hinted("Points", "P"), this.#points),
        field(hinted("Comment", "C"), this.#comment),
      ),
      controls(
        make(
          "button",
          { className: "primary", onclick: (event) => this.#screenClick(event) },
          hinted("Save and next", "Enter"),
        ),
        this.#total,
      ),
    );
    this.element = section(
      "marking",
      null,
      this.#title,
      make(
        "div",
        { className: "marking" },
        this.#pictures,
        make("div", {}, this.#notes, this.#rubric.element, this.#entry, this.#box, this.#buttons),
      ),
    );
    const renewal = setInterval(() => this.#renew(), RENEWAL_PERIOD);
    const leave = () =>
      this.#answer && this.#ask({ leaves: true }, { keepalive: true }).catch(() => {});
    addEventListener("keydown", (event) => this.#press(event), { signal });
    addEventListener("pagehide", leave, { signal });
    signal.addEventListener("abort", () => {
      clearInterval(renewal);
      leave();
    });
  }

  async #ask(body, options) {
    const { id } = this.#question;
    return (
      await post(
        "answer",
        this.#folder,
        { question: id, window: `${windowId} ${id}`, ...body },
        options,
      )
    ).answer;
  }

  async #renew() {
    const own = this.#answer;
    const fresh = own && !this.#isBusy && (await this.#ask({ answer: own.id }).catch(() => null));
    if (fresh && own === this.#answer && fresh.heldBy !== own.heldBy) {
      this.#show(fresh);
    }
  }

  // One action at a time, so that no key lands on an answer that hasn't been seen.
  async #act(action) {
    if (!this.#isBusy) {
      this.#isBusy = true;
      await attempt(this.#box, action).finally(() => (this.#isBusy = false));
    }
  }

  // `wanted` may have an `answer` or a `source`; otherwise it is the next one that needs a mark.
  open(wanted = {}) {
    return this.#act(() => this.#move(wanted));
  }

  async #move(wanted) {
    const left = this.#answer;
    this.#show(await this.#ask({ after: left?.id ?? "", ...wanted }));
    if (left && left.id !== this.#answer?.id) {
      this.#trail.push(left.id);
      this.#showButtons();
    }
  }

  #back() {
    if (this.#trail.length > 0) {
      this.#act(async () => this.#show(await this.#ask({ answer: this.#trail.pop() })));
    }
  }

  refresh(question, hasRestarted) {
    const hadNone = question.marked < question.count && this.#answer === null;
    this.#question = question;
    this.#rubric.refresh(question);
    this.#showTotal();
    if (hadNone && !this.#isBusy) {
      this.open();
    } else if (hasRestarted) {
      this.#renew();
    }
  }

  #show(answer) {
    const { id, count, marked } = this.#question;
    const picture = (src, place) =>
      button(
        make("img", { src, alt: place === 0 ? "The answer; press to enlarge it" : "More paper" }),
        () => this.element.classList.toggle("enlarged"),
        { className: "sheet" },
      );
    this.#answer = answer;
    fill(
      this.#title,
      `Question ${questionName(id)} `,
      answer &&
        span(
          "faint",
          dotted(
            `answer ${answer.number} of ${count}`,
            answer.version && `version ${answer.version}`,
          ),
        ),
    );
    fill(
      this.#pictures,
      answer
        ? [
            answer.pictures.map(picture),
            answer.student !== null &&
              paragraph(
                "notice",
                `There is no picture of this answer. Mark the paper of student ${answer.student}.`,
              ),
          ]
        : paragraph(
            "good",
            count === 0
              ? "There is nothing to mark until sheets are uploaded."
              : marked + 1 >= count
                ? "✓ No answer is left for you to mark."
                : "✓ None is left for you. The rest are with other markers, or wait for a teacher to sort out their pages.",
          ),
    );
    fill(
      this.#notes,
      answer?.heldBy &&
        paragraph("notice", `${answer.heldBy} has this answer open, so it can't be changed now.`),
      answer?.mark &&
        paragraph(answer.mark.flaw ? "notice" : "good", `Marked: ${describe(answer.mark)}`),
    );
    this.#entry.hidden = !answer;
    this.#rubric.chosen = answer?.mark?.items ?? [];
    this.#points.value =
      answer?.mark?.items.length === 0 && !answer.mark.flaw ? answer.mark.points : "";
    this.#comment.value = answer?.mark?.comment ?? "";
    this.#showTotal();
    this.#showButtons();
    this.focus();
  }

  focus() {
    (this.#answer && this.#question.items.length === 0 ? this.#points : this.#title).focus({
      preventScroll: true,
    });
    if (this.#title.getBoundingClientRect().top < 0) {
      this.#title.scrollIntoView();
    }
  }

  #showButtons() {
    fill(
      this.#buttons,
      button("← Previous", () => this.#back(), { disabled: this.#trail.length === 0 }),
      this.#answer && button("Skip →", () => this.open()),
      this.#answer?.mark &&
        button("Withdraw the mark", () => this.#act(() => this.#send("auto", ""))),
    );
  }

  // An answer has points or items, and not both.
  #typePoints() {
    this.#rubric.chosen = [];
    this.#showTotal();
  }

  #chooseItems() {
    this.#points.value = "";
    this.#showTotal();
  }

  #showTotal() {
    const typed = this.#points.value.trim();
    const most = this.#answer?.most;
    const points = this.#rubric.chosen.length > 0 ? figure(this.#rubric.total(most)) : typed;
    fill(
      this.#total,
      this.#answer &&
        (points ? `${points} of ${figure(most)}` : span("faint", `out of ${figure(most)}`)),
    );
  }

  async #send(mark, comment) {
    const { id, state } = this.#answer;
    const question = this.#question.id;
    const { isSaved, answer } = await post("mark", this.#folder, {
      question,
      window: `${windowId} ${question}`,
      answer: id,
      state,
      mark,
      comment,
    });
    if (isSaved && mark !== "auto") {
      this.#answer = answer;
      return;
    }
    this.#show(answer);
    if (!isSaved) {
      throw new Refusal(
        "not saved, since somebody else has been at this answer. What stands now is shown",
      );
    }
  }

  #screenClick(event) {
    if (event.detail > 0 && event.timeStamp - this.#clickedAt < DOUBLE_CLICK_TIME) {
      event.preventDefault();
    }
    this.#clickedAt = event.detail > 0 ? event.timeStamp : this.#clickedAt;
  }

  #save() {
    const mark = this.#rubric.chosen.join("+") || this.#points.value.trim();
    this.#act(async () => {
      if (mark === "") {
        throw new Refusal("choose an item or give points first");
      }
      const { number } = this.#answer;
      await this.#send(mark, this.#comment.value);
      const saved = paragraph(
        "good",
        `✓ Answer ${number} is saved: ${describe(this.#answer.mark)}`,
      );
      await this.#move({});
      return saved;
    });
  }

  #press(event) {
    const isTyping = event.target.matches("input, select, textarea");
    if (isTyping && event.key === "Escape") {
      this.#title.focus({ preventScroll: true });
    }
    const { top, bottom } = this.element.getBoundingClientRect();
    const isAway = bottom < 0 || top > innerHeight;
    const isTaken =
      event.key === "Enter" && event.target.matches("a, summary, button:not([aria-pressed])");
    if (
      isTyping ||
      isAway ||
      isTaken ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      event.repeat
    ) {
      return;
    }
    const key = event.key.toLowerCase();
    const withAnswer = {
      enter: () => this.#save(),
      arrowright: () => this.open(),
      p: () => this.#points.select(),
      c: () => this.#comment.focus(),
    };
    const action =
      key === "arrowleft"
        ? () => this.#back()
        : this.#answer &&
          !this.#isBusy &&
          (/^\d$/.test(key) ? () => this.#rubric.press(key) : withAnswer[key]);
    if (action) {
      event.preventDefault();
      action();
    }
  }
}

export async function markingTab({ folder, place, signal }) {
  const progress = make("nav", { className: "progress", "aria-label": "Questions" });
  const marked = make("div", {});
  const fold = make("details", {}, make("summary", {}, "The answers that are marked"), marked);
  let id, isCut;
  let marking = null;
  const item = ({ id: question, count, marked: done }) =>
    link(
      [
        make("strong", {}, `Question ${questionName(question)}`),
        make("progress", { max: count || 1, value: done, "aria-hidden": true }),
        span(done === count ? "good" : "faint", `${done} of ${count}`),
      ],
      { folder, tab: "marking", question },
      { "aria-current": question === id && "page" },
    );
  const columns = [
    [
      "Answer",
      (answer) =>
        button(`Answer ${answer.number}`, () => marking.open({ answer: answer.id }), {
          className: "link",
          "data-key": answer.id,
        }),
    ],
    ["Mark", ({ mark }) => describe(mark), "name"],
  ];
  const refresh = inTurn(async () => {
    const { questions } = await get("marking", folder, { list: fold.open ? id : "" });
    id ??= (
      questions.find((each) => each.id === place.question) ??
      questions.find((each) => each.marked < each.count) ??
      questions[0]
    )?.id;
    const question = questions.find((each) => each.id === id);
    fill(progress, questions.map(item));
    fill(
      marked,
      question?.answers.length > 0
        ? table(columns, question.answers)
        : paragraph("faint", counted(0, "answer")),
    );
    if (question && marking) {
      marking.refresh(question, isCut);
      isCut = false;
    }
    return question;
  });
  const question = await refresh();
  if (!question) {
    return {
      element: section(
        "marking",
        "Marking",
        paragraph("faint", "The key has no written question."),
      ),
      refresh,
    };
  }
  marking = new Marking(folder, question, signal);
  await marking.open(place.source ? { source: place.source } : {});
  fold.ontoggle = refresh;
  addEventListener("deskcut", () => (isCut = true), { signal });
  return {
    element: [progress, marking.element, section("marked", null, fold)],
    refresh,
    start: () => marking.focus(),
  };
}
