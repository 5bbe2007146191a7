// Mends a form's layout by pointing at its blocks in a picture, and drops it as layout.json.
import {
  button,
  controls,
  data,
  fill,
  make,
  paragraph,
  span,
  openDialog,
} from "../../grading/outputs/pages/page.js";
import { field, form, handIn, input, select } from "./parts.js";
import { Refusal, download } from "./server.js";

const LETTERS = "ABCDEFGHIJ";
const DIGITS = "0123456789";
const BOX_SHARE = 0.7; // of the distance between boxes, for a block that is added by hand
const CURSOR_STEP = 0.002; // of the page's width, for an arrow key; ten times that with Shift

const ACTIONS = {
  questions: [
    "Questions, in order",
    "Point at each block of questions, from the first to the last.",
  ],
  student: ["Student number", "Point at the grid of digits."],
  version: ["Version", "Point at the row of versions."],
  unused: ["Not read", "Point at boxes that are no answers, such as an example or a name."],
  swap: ["Swap rows and options", "Point at a block whose questions run the other way."],
  add: [
    "Add a block",
    "Say how many rows and columns it has. Then point at the middle of its top left box, and of its bottom right one. The arrows and Enter work too.",
  ],
};

const along = ([x, y], [right, down], count) => [x + right * count, y + down * count];

// A block of the layout file, as {origin, step, optionStep, size, shape, groups, options, meaning}.
function blockFrom({
  questions,
  field: name,
  length,
  unused,
  options,
  origin,
  step,
  option_step,
  size,
  shape,
}) {
  const [first, last = first] =
    typeof questions === "string" ? questions.split("-").map(Number) : [];
  const groups =
    questions?.length === undefined
      ? (unused ?? (Array.isArray(name) ? name.length : (length ?? 1)))
      : first === undefined
        ? questions.length
        : last - first + 1;
  return {
    origin,
    size,
    shape,
    groups,
    step: step ?? [0, 0],
    optionStep: option_step ?? [0, 0],
    options: options.length ?? options,
    meaning: questions ? "questions" : ["student", "version"].includes(name) ? name : "unused",
    digits: name === "student" ? options : DIGITS,
  };
}

function swap(block) {
  [block.step, block.optionStep] = [block.optionStep, block.step];
  [block.groups, block.options] = [block.options, block.groups];
}

class Mender {
  #layout;
  #blocks;
  #action = "questions";
  #isNumbering = false;
  #corner = null;
  #cursor;
  #overlay = make("div", {
    className: "overlay",
    role: "group",
    "aria-label": "The form's blocks",
  });
  #actions = controls();
  #hint = make("p", { role: "status" });
  #rows = input({ type: "number", min: 1, max: 200, value: 10 });
  #columns = input({ type: "number", min: 1, max: 26, value: 5 });
  #counts = make(
    "div",
    { className: "fields" },
    field("Rows", this.#rows),
    field("Columns", this.#columns),
  );
  #first = input({ type: "number", min: 0, value: 1, required: true, oninput: () => this.#draw() });
  #order = select({ down: "Down each block", across: "Across the blocks" }, "down", {
    onchange: () => this.#draw(),
  });

  constructor(layout, image) {
    this.#layout = layout;
    this.#blocks = layout.blocks.map(blockFrom);
    this.#cursor = layout.page.map((side) => side / 2);
    this.#overlay.onclick = (event) => this.#action === "add" && this.#point(this.#placeOf(event));
    this.#overlay.onkeydown = (event) => this.#action === "add" && this.#steer(event);
    this.fields = [
      this.#actions,
      this.#hint,
      this.#counts,
      make(
        "div",
        { className: "fields" },
        field("The first question's number", this.#first),
        field("Numbers run", this.#order),
      ),
    ];
    this.picture = make("div", { className: "mender" }, image, this.#overlay);
    // The picture has the page in its middle, with a little more all round.
    const [width, height] = layout.page;
    const zoom = Math.min(image.naturalWidth / width, image.naturalHeight / height);
    const margin = (whole, side) => `${50 * (1 - (side * zoom) / whole)}%`;
    this.#overlay.style.setProperty(
      "inset",
      `${margin(image.naturalHeight, height)} ${margin(image.naturalWidth, width)}`,
    );
    this.#draw();
  }

  #placeOf({ clientX, clientY }) {
    const { left, top, width } = this.#overlay.getBoundingClientRect();
    return [clientX - left, clientY - top].map((pixels) => (pixels * this.#layout.page[0]) / width);
  }

  #steer(event) {
    const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[
      event.key
    ];
    if (way) {
      this.#cursor = along(
        this.#cursor,
        way,
        this.#layout.page[0] * CURSOR_STEP * (event.shiftKey ? 10 : 1),
      );
      this.#draw();
    } else if (event.key === "Enter") {
      this.#point(this.#cursor);
    } else {
      return;
    }
    event.preventDefault();
  }

  #point(place) {
    const corner = this.#corner;
    this.#cursor = place;
    this.#corner = corner ? null : place;
    if (corner && this.#rows.reportValidity() && this.#columns.reportValidity()) {
      const [groups, options] = [Number(this.#rows.value), Number(this.#columns.value)];
      const gap = (axis, count) =>
        count > 1 ? Math.abs(place[axis] - corner[axis]) / (count - 1) : 0;
      const [right, down] = [gap(0, options), gap(1, groups)];
      const side = BOX_SHARE * Math.min(right || Infinity, down || Infinity);
      const origin = corner.map((value, axis) => Math.min(value, place[axis]));
      const added = {
        origin,
        groups,
        options,
        step: [0, down],
        optionStep: [right, 0],
        size: [side, side],
        meaning: "questions",
        digits: DIGITS,
        isRough: true,
      };
      // It takes the place of whatever was found there.
      const [left, top, far, bottom] = this.#extent(added);
      const isApart = (block) => {
        const other = this.#extent(block);
        return (
          other[0] > far - side ||
          other[2] < left + side ||
          other[1] > bottom - side ||
          other[3] < top + side
        );
      };
      this.#blocks = Number.isFinite(side)
        ? [...this.#blocks.filter(isApart), added]
        : this.#blocks;
    }
    this.#draw();
  }

  #choose(block) {
    const action = this.#action;
    if (action === "questions" && !this.#isNumbering) {
      this.#blocks
        .filter(({ meaning }) => meaning === "questions")
        .forEach((each) => (each.meaning = "unused"));
      this.#isNumbering = true;
    }
    const isTurned =
      action === "student"
        ? block.options !== DIGITS.length && block.groups === DIGITS.length
        : action === "version" && block.options === 1;
    if (action === "swap" || isTurned) {
      swap(block);
    }
    if (action !== "swap") {
      block.meaning = action;
      this.#blocks = [...this.#blocks.filter((each) => each !== block), block];
    }
    this.#draw();
  }

  #extent({ origin, step, optionStep, groups, options, size }) {
    const corners = [0, groups - 1].flatMap((group) =>
      [0, options - 1].map((option) => along(along(origin, step, group), optionStep, option)),
    );
    const edge = (pick, sign) =>
      [0, 1].map(
        (axis) => pick(...corners.map((corner) => corner[axis])) + sign * 0.7 * size[axis],
      );
    return [...edge(Math.min, -1), ...edge(Math.max, 1)];
  }

  // Maps each block of questions to their numbers.
  #numbers() {
    const blocks = this.#blocks.filter(({ meaning }) => meaning === "questions");
    const all = blocks.flatMap((block) =>
      Array.from({ length: block.groups }, (_, row) => ({ block, row })),
    );
    const inOrder =
      this.#order.value === "across" ? all.sort((one, other) => one.row - other.row) : all;
    const numbers = new Map(blocks.map((block) => [block, []]));
    inOrder.forEach(({ block }, place) =>
      numbers.get(block).push(Number(this.#first.value) + place),
    );
    return numbers;
  }

  #placed(element, [left, top, right, bottom]) {
    const [width, height] = this.#layout.page;
    const shares = [top / height, 1 - right / width, 1 - bottom / height, left / width];
    element.style.setProperty("inset", shares.map((share) => `${100 * share}%`).join(" "));
    return element;
  }

  #draw() {
    const numbers = this.#numbers();
    const isAdding = this.#action === "add";
    const chooser = ([action, [label]]) =>
      button(
        label,
        () => {
          [this.#action, this.#isNumbering, this.#corner] = [action, false, null];
          this.#draw();
        },
        { "aria-pressed": action === this.#action, "data-key": action },
      );
    const outline = (block) => {
      const own = numbers.get(block);
      const label = own ? `${own[0]}–${own.at(-1)}` : ACTIONS[block.meaning][0];
      const properties = {
        className: `block ${block.meaning}`,
        disabled: isAdding,
        "aria-label": `${label}: ${block.groups} by ${block.options} boxes, at ${block.origin.map((value, axis) => `${Math.round((100 * value) / this.#layout.page[axis])}%`).join(" across and ")} down`,
        "data-key": block.origin.join(),
      };
      return this.#placed(
        button(span("", label), () => this.#choose(block), properties),
        this.#extent(block),
      );
    };
    const byPlace = (one, other) =>
      one.origin[0] - other.origin[0] || one.origin[1] - other.origin[1];
    fill(this.#actions, Object.entries(ACTIONS).map(chooser));
    fill(
      this.#hint,
      this.#corner ? "Now point at the middle of its bottom right box." : ACTIONS[this.#action][1],
    );
    this.#counts.hidden = !isAdding;
    this.#overlay.tabIndex = isAdding ? 0 : -1;
    this.#overlay.classList.toggle("adding", isAdding);
    const marks = isAdding ? [this.#corner, this.#cursor].filter(Boolean) : [];
    fill(
      this.#overlay,
      this.#blocks.toSorted(byPlace).map(outline),
      marks.map((place) => this.#placed(span("cursor"), [...place, ...place])),
    );
  }

  toJson() {
    const numbers = this.#numbers();
    const written = (block) => {
      const { meaning, groups, options, origin, size, shape } = block;
      const own = numbers.get(block);
      if (
        meaning === "student"
          ? options !== DIGITS.length
          : meaning !== "unused" && options > LETTERS.length
      ) {
        throw new Refusal(
          `a block of ${groups} by ${options} boxes can't be ${own ? "questions" : `the ${meaning}`}; swap its rows and options, or leave it unread`,
        );
      }
      const sense = own
        ? {
            questions: own.map((number) => `q${number}`),
            order: own.map((number) => number + 1),
            options: LETTERS.slice(0, options),
          }
        : meaning === "unused"
          ? { unused: groups, options }
          : {
              field: meaning,
              length: groups,
              options: meaning === "student" ? block.digits : LETTERS.slice(0, options),
            };
      return {
        ...sense,
        origin,
        size,
        shape,
        step: groups > 1 ? block.step : undefined,
        option_step: options > 1 ? block.optionStep : undefined,
      };
    };
    if (numbers.size === 0) {
      throw new Refusal("no block is marked as questions yet");
    }
    const { page, imprint } = this.#layout;
    const anchor = this.#blocks.some(({ isRough }) => isRough) ? "picture" : undefined;
    return `${JSON.stringify({ graderd_layout: 1, page, anchor, imprint, blocks: this.#blocks.map(written) }, null, 1)}\n`;
  }
}

export async function mendForm(query) {
  const image = make("img", { src: query.picture, alt: "The form" });
  await image.decode().catch(() => {
    throw new Refusal("the form's picture is no longer kept");
  });
  const layout = JSON.parse(await (await download(query.layout)).text());
  const mender = new Mender(layout, image);
  const save = async (box) => [
    await handIn(`${data.inbox}/layout.json`, mender.toJson(), box),
    paragraph("", "Check a sheet under Students. History has the way back."),
  ];
  const editor = form("Read the sheets with this layout", mender.fields, save);
  openDialog(
    "Mend the form's layout",
    make("div", { className: "sheet-body" }, editor, mender.picture),
  );
}
