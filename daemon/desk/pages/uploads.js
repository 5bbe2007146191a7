// Takes files by drag, by choice or from a camera, and says of each what became of it.
import {
  button,
  controls,
  data,
  figure,
  fill,
  make,
  paragraph,
  section,
  span,
  studentName,
} from "../../grading/outputs/pages/page.js";
import { rowName } from "../../grading/outputs/pages/sheet.js";
import { downloadLink, extensionOf, fileButton, withoutName } from "./parts.js";
import { showPhoneCode } from "./phone.js";
import { Refusal, resultOf, upload } from "./server.js";

const STUDENTS_SHOWN = 8; // of one file, before the rest are folded away
const AWAITED_AT_ONCE = 3; // files whose results are being looked for
const LITTER = /(^|\/)(\.|Thumbs\.db$|desktop\.ini$|__MACOSX\/)/;

let sending = 0;
addEventListener("beforeunload", (event) => sending > 0 && event.preventDefault());

// Each file of what was dropped, with its path, through any folders.
async function filesIn(entry) {
  if (entry.isFile) {
    return [
      [
        entry.fullPath.slice(1),
        await new Promise((resolve, reject) => entry.file(resolve, reject)),
      ],
    ];
  }
  const reader = entry.createReader();
  const found = [];
  for (
    let some;
    (some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length > 0;
  ) {
    found.push(...(await Promise.all(some.map(filesIn))).flat());
  }
  return found.filter(([path]) => !LITTER.test(path));
}

// A camera calls every photo the same.
function photoName(file) {
  const now = new Date(Date.now() - new Date().getTimezoneOffset() * 60000).toISOString();
  return `photo-${now.slice(0, 19).replace(/[-:]/g, "").replace("T", "-")}${extensionOf(file.name)}`;
}

export class Uploads {
  #folder;
  #open;
  #list = make("ol", { className: "uploads", "aria-live": "polite", "aria-label": "Uploads" });
  #line = Promise.resolve();
  #awaited = Array.from({ length: AWAITED_AT_ONCE }, () => Promise.resolve());
  #answered = []; // functions that show a file's students again
  #onResult;

  // In an exam, `open` shows a student's sheet.
  constructor(folder, { open, onResult }) {
    this.#folder = folder;
    this.#open = open;
    this.#onResult = onResult;
    const choose = (files) => files.forEach((file) => this.add(file.name, file));
    const photograph = ([file]) => file && this.add(photoName(file), file);
    const zone = make(
      "div",
      { className: "drop-zone" },
      paragraph("fine-only", open ? "Drag scans, photos or a ZIP archive here" : "Drag files here"),
      controls(
        open &&
          fileButton(
            "Take a photo",
            photograph,
            { accept: "image/*", capture: "environment" },
            "primary touch-only",
          ),
        fileButton("Choose files", choose, { multiple: true }, "usual"),
        open && button("Use a phone's camera", showPhoneCode, { className: "fine-only" }),
      ),
    );
    this.element = section("uploads", "Upload", zone, this.#list);
    this.element.ondragover = () => zone.classList.add("over");
    this.element.ondragleave = () => zone.classList.remove("over");
    this.element.ondrop = async ({ dataTransfer }) => {
      zone.classList.remove("over");
      const items = [...dataTransfer.items].filter(({ kind }) => kind === "file");
      const dropped = items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
      for (const [entry, file] of dropped) {
        const files = entry?.isDirectory ? await filesIn(entry) : [[file.name, file]];
        files.forEach(([path, each]) => this.add(path, each));
      }
    };
  }

  refresh() {
    this.#answered.forEach((show) => show());
  }

  add(name, file) {
    const progress = make("progress", { value: 0, "aria-label": `Uploading ${name}` });
    const state = make("div", {}, progress);
    const item = make("li", {}, make("strong", { className: "name" }, name), state);
    const fail = (error) => {
      if (!(error instanceof Refusal)) {
        throw error;
      }
      const again = () => {
        item.remove();
        this.add(name, file);
      };
      fill(state, paragraph("bad", `Not uploaded: ${error.message}.`), button("Try again", again));
    };
    this.#list.prepend(item);
    sending++;
    this.#line = this.#line
      .then(() => upload(`${this.#folder}/${name}`, file, (share) => (progress.value = share)))
      .then((path) => this.#await(path, state), fail)
      .finally(() => sending--);
  }

  #await(path, state) {
    const say = (reason) =>
      fill(
        state,
        paragraph(
          "faint",
          reason ? `Uploaded. It waits, since ${reason}.` : "Uploaded, and being read…",
        ),
      );
    say();
    const turn = this.#awaited.shift().then(() => resultOf(path, say));
    this.#awaited.push(turn.catch(() => {}));
    turn.then((result) => {
      const show = () => fill(state, this.#describe(path, result));
      this.#answered.push(show);
      show();
      this.#onResult?.();
    });
  }

  #describe(path, { out, err, warn }) {
    if (err !== null) {
      return paragraph("bad lines", withoutName(err, path));
    }
    const name = path.slice(this.#folder.length + 1);
    const isOwn = (source) => source === name || source.startsWith(`${name}#`);
    const rows = this.#open
      ? data.rows.items.filter(
          ({ sheet, copies }) =>
            sheet?.pages.some(({ file }) => file === name) || copies.some(isOwn),
        )
      : [];
    const line = (row) =>
      paragraph(
        "",
        button(studentName(row) || row.source, () => this.#open(rowName(row)), {
          className: "link",
          "data-key": `${path} ${row.source}`,
        }),
        " ",
        row.score !== null && make("strong", {}, `${figure(row.score)} of ${figure(row.max)} `),
        row.copies.some(isOwn) && span("faint", "scanned before, and counted once "),
        row.review && span("warning", row.review),
      );
    // The answer to a sheet is a column of letters, of which its students' lines say more.
    const isSheet = this.#open && /^(\S{1,12}\n)*\S{0,12}$/.test(out);
    const more = rows.slice(STUDENTS_SHOWN);
    return [
      rows.slice(0, STUDENTS_SHOWN).map(line),
      more.length > 0 &&
        make("details", {}, make("summary", {}, `and ${more.length} more`), more.map(line)),
      rows.length === 0 &&
        (isSheet ? paragraph("faint", "Read, and being graded…") : make("pre", {}, out)),
      rows.length > 0 &&
        data.key === null &&
        paragraph("faint", "There is no key yet, so there is no score."),
      warn && paragraph("warning lines", withoutName(warn, path)),
      !this.#open && downloadLink(this.#folder, `${name}.out`, "Download the answer"),
    ];
  }
}
