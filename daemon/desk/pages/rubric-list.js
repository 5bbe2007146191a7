// One question's rubric: items to choose by their number keys, and to add or change on the way.
import { button, fill, make, paragraph, signed, span } from "../../grading/outputs/pages/page.js";
import { attempt, field, form, input, outcomeBox } from "./parts.js";
import { Refusal, get, post } from "./server.js";

const KEYS = "1234567890";

export class RubricList {
  #folder;
  #question;
  #onChoice;
  #chosen = [];
  #list = make("div", {});
  #editor = make("div", { className: "item-editor", hidden: true });

  constructor(folder, question, onChoice) {
    this.#folder = folder;
    this.#onChoice = onChoice;
    this.element = make("div", { role: "group", "aria-label": "Rubric" }, this.#list, this.#editor);
    this.refresh(question);
  }

  // The names of the items.
  get chosen() {
    return this.#chosen;
  }

  set chosen(names) {
    this.#chosen = names;
    this.#draw();
  }

  total(most) {
    const { items, deducts } = this.#question;
    return items
      .filter(({ name }) => this.#chosen.includes(name))
      .reduce((sum, { points }) => sum + points, deducts ? most : 0);
  }

  refresh(question) {
    const drawn = (each) =>
      JSON.stringify(each?.items.map(({ name, text, points }) => [name, text, points]));
    const hasChanged = drawn(question) !== drawn(this.#question);
    this.#question = question;
    if (hasChanged) {
      this.chosen = this.#chosen.filter((name) =>
        question.items.some((item) => item.name === name),
      );
    }
  }

  press(key) {
    const item = this.#question.items[KEYS.indexOf(key)];
    if (item) {
      this.#toggle(item.name);
    }
  }

  #toggle(name) {
    const others = this.#chosen.filter((each) => each !== name);
    this.chosen = others.length < this.#chosen.length ? others : [...others, name];
    this.#onChoice();
  }

  #draw() {
    const { items, deducts } = this.#question;
    const line = (item, place) =>
      make(
        "li",
        {},
        button(
          [
            KEYS[place] && make("kbd", {}, KEYS[place]),
            make("strong", {}, signed(item.points)),
            span("name", item.text || item.name),
          ],
          () => this.#toggle(item.name),
          {
            "aria-pressed": this.#chosen.includes(item.name),
            "data-key": item.name,
          },
        ),
        button("Edit", () => this.#edit(item.name), {
          className: "link",
          "aria-label": `Edit ${item.text || item.name}`,
          "data-key": `edit ${item.name}`,
        }),
      );
    fill(
      this.#list,
      items.length > 0 && [
        paragraph("faint", deducts ? "Items come off the full points." : "Items add up from 0."),
        make("ol", { className: "rubric" }, items.map(line)),
      ],
      button("Add a rubric item", () => this.#edit(""), { "data-key": "add" }),
    );
  }

  async #change(body) {
    await post("rubric", this.#folder, { question: this.#question.id, ...body });
    const { questions } = await get("marking", this.#folder);
    this.refresh(questions.find(({ id }) => id === this.#question.id) ?? this.#question);
    this.#close();
  }

  // The focus goes where Enter saves the mark, and no item is chosen by it.
  #close() {
    fill(this.#editor);
    this.element.closest("section").querySelector("h2").focus({ preventScroll: true });
  }

  #edit(name) {
    const item = this.#question.items.find((each) => each.name === name);
    const text = input({ value: item?.text || name, required: true, maxLength: 300 });
    const points = input({ value: item?.points ?? "", required: true, size: 6 });
    const box = outcomeBox();
    const save = () => {
      const number = Number(points.value.replace(",", ".").replace("−", "-"));
      if (Number.isNaN(number)) {
        throw new Refusal("points are a number, such as 2 or -0.5");
      }
      return this.#change({ name, text: text.value, points: number });
    };
    const fields = [
      make(
        "div",
        { className: "fields" },
        field("Description", text),
        field("Its points", points, "Such as -1 or 2"),
      ),
      item?.uses > 0 && paragraph("faint", `A change counts for all ${item.uses} that have it.`),
    ];
    const editor = form(item ? "Change the item" : "Add the item", fields, save);
    editor.querySelector(".controls").append(button("Cancel", () => this.#close()));
    if (item) {
      editor
        .querySelector(".controls")
        .append(
          button("Remove it", () => attempt(box, () => this.#change({ name, removes: true }))),
        );
    }
    fill(this.#editor, editor, box);
    text.focus();
  }
}
