// What the desk's screens are made of, beside what they share with the report.
import { button, byId, fill, make, paragraph, span } from "../../grading/outputs/pages/page.js";
import { Refusal, outboxAddress, resultOf, upload } from "./server.js";

export const placeOf = (parts) => `#${new URLSearchParams(parts)}`.replaceAll("%2F", "/");
export const link = (label, parts, properties = {}) =>
  make("a", { href: placeOf(parts), "data-key": placeOf(parts), ...properties }, label);

export const downloadLink = (folder, name, label = name) =>
  make("a", { href: outboxAddress(`${folder}/${name}`), download: name, "data-key": name }, label);

export const sentence = (text) =>
  text
    .replace(/^[a-z](?=[a-z']*[ ,])/, (first) => first.toUpperCase())
    .replace(/[^.!?…\s]$/, "$&.");

export const when = (time) =>
  new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

// For what concerns the whole page. With no text it goes.
export const showTrouble = (text) => fill(byId("trouble"), text && sentence(text));

export const field = (label, control, hint) =>
  make("label", { className: "field" }, span("", label), control, hint && span("faint", hint));

export const input = (properties) => make("input", { autocomplete: "off", ...properties });

// `options` maps values to their labels.
export function select(options, value, properties = {}) {
  const option = ([each, label]) =>
    make("option", { value: each, selected: each === value }, label);
  return make("select", properties, Object.entries(options).map(option));
}

// Where an action says how it went.
export const outcomeBox = () => make("div", { className: "outcome-box", role: "status" });

export async function attempt(box, action) {
  try {
    fill(box, (await action()) ?? []);
  } catch (error) {
    if (!(error instanceof Refusal)) {
      throw error;
    }
    fill(box, paragraph("notice lines", sentence(error.message)));
  }
}

// A form whose `onSubmit` may return what to show, or throw a Refusal.
export function form(label, fields, onSubmit) {
  const box = outcomeBox();
  let isBusy = false;
  const onsubmit = async (event) => {
    event.preventDefault();
    if (!isBusy) {
      isBusy = true;
      await attempt(box, () => onSubmit(box)).finally(() => (isBusy = false));
    }
  };
  const submit = make("button", { className: "primary" }, label);
  return make("form", { onsubmit }, fields, make("div", { className: "controls" }, submit), box);
}

// A result names its file before each line, which a page has done already.
export const withoutName = (text, path) =>
  text
    .replace(
      new RegExp(
        `^${path.replace(/.*\//, "").replace(/\W/g, "\\$&")}(?::(\\d+))?[:\\d]*: (?:warning: )?`,
        "gm",
      ),
      (_, line) => (line ? `line ${line}: ` : ""),
    )
    .trim()
    .replace(/^.+$/gm, sentence);

// Drops a file, shows its progress in `box`, and resolves to what was understood of it.
export async function handIn(path, contents, box) {
  const say = (text) => fill(box, paragraph("faint", text));
  say("Saving…");
  const given = await upload(path, contents);
  const { out, err } = await resultOf(given, (reason) =>
    say(reason ? `Saved. It waits, since ${reason}.` : "Saved, and being checked…"),
  );
  if (err !== null) {
    throw new Refusal(withoutName(err, given));
  }
  return paragraph("good lines", `✓ ${out.trim()}`);
}

// A button that opens the browser's own choice of files.
export function fileButton(label, onFiles, properties = {}, className = "") {
  const chooser = make("input", { type: "file", hidden: true, "aria-label": label, ...properties });
  chooser.onchange = () => {
    onFiles([...chooser.files]);
    chooser.value = "";
  };
  return [button(label, () => chooser.click(), { className }), chooser];
}

export const extensionOf = (name) => name.match(/\.[^.]+$/)?.[0] ?? "";

// A part of a tab that is made anew at each change.
export function following(contents) {
  const element = make("div", {});
  const refresh = () => fill(element, contents());
  refresh();
  return { element, refresh };
}
