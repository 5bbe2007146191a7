// The forms that write exam.ini and print.ini, and the uploads that go with them.
import {
  controls,
  data,
  fill,
  make,
  paragraph,
  section,
} from "../../grading/outputs/pages/page.js";
import {
  attempt,
  downloadLink,
  extensionOf,
  field,
  fileButton,
  form,
  handIn,
  input,
  link,
  outcomeBox,
  select,
} from "./parts.js";
import { get } from "./server.js";

const SETTING = /^\s*([\w -]+?)\s*[=:]\s*(.*?)\s*$/;
const keyOf = (line) => line.match(SETTING)?.[1].toLowerCase().replace(/[ -]/g, "_");

export function settingIn(text, key) {
  const value =
    (text ?? "")
      .split("\n")
      .find((line) => keyOf(line) === key)
      ?.match(SETTING)[2] ?? "";
  return value.match(/^(["'])(.*)\1$/)?.[2] ?? value.replace(/\s+(;|#(?!\d)).*/, "");
}

// Without quotes a comment could start in it, and between them there can be no other.
export const quoted = (value) =>
  /[;#]|^["']/.test(value)
    ? `"${value.replace(/"(\S[^"]*)"/g, "“$1”").replaceAll('"', "”")}"`
    : value;

// Lines that the form has no field for stay as they are.
export function rewritten(text, fields) {
  const kept = (text ?? "").split("\n").filter((line) => line.trim() && !(keyOf(line) in fields));
  const set = Object.entries(fields)
    .filter(([, { value }]) => value.trim())
    .map(([key, { value }]) => `${key} = ${quoted(value.trim())}`);
  return `${[...(kept.length > 0 ? kept : ["; Written by the desk"]), ...set].join("\n")}\n`;
}

// A button that uploads one file under the name that `nameOf` gives it.
export function documentUpload(label, nameOf, accept) {
  const box = outcomeBox();
  const send = ([file]) =>
    file && attempt(box, () => handIn(`${data.inbox}/${nameOf(file.name)}`, file, box));
  return [controls(fileButton(label, send, { accept })), box];
}

export const rosterUpload = () =>
  section(
    "roster",
    "Roster",
    paragraph(
      "faint",
      "A table with a column of student numbers and one of names, such as Canvas or Moodle exports. A new one replaces the old.",
    ),
    documentUpload(
      "Upload a roster",
      (name) => `roster${extensionOf(name)}`,
      ".csv,.tsv,.txt,.xlsx,.ods",
    ),
  );

export function settingsTab() {
  const known = (key) => settingIn(data.settings, key);
  const fields = {
    title: input({ value: known("title") }),
    hand_back: select(
      {
        "": "Nothing",
        marks: "Their score and their own answers",
        full: "That, and the right answers",
      },
      known("hand_back").toLowerCase(),
    ),
    cancelling: select(
      { "": "Is a doubt", yes: "Is a cancelled answer" },
      /^(yes|true)$/i.test(known("cancelling")) ? "yes" : "",
    ),
    counts_as: input({ value: known("counts_as") }),
  };
  const shown = [
    field("Title", fields.title, "For the exports"),
    field("Students get back", fields.hand_back, "As PDFs, under Files"),
    field("A blacked-out box beside a cross", fields.cancelling),
    field("A make-up for", fields.counts_as, "Another exam of its course"),
  ];
  const save = (box) => handIn(`${data.inbox}/exam.ini`, rewritten(data.settings, fields), box);
  return {
    element: section(
      "settings",
      "Settings",
      form("Save the settings", make("div", { className: "fields" }, shown), save),
    ),
  };
}

export async function printTab({ folder, status }) {
  const known = (key) => settingIn(data.printing, key);
  const usesLetter = /-(US|CA|MX|PH)$/.test(navigator.language);
  const fields = {
    title: input({ value: data.printing === null ? data.title : known("title") }),
    paper: select(
      { a4: "A4", letter: "Letter" },
      known("paper").toLowerCase() || (usesLetter && data.printing === null ? "letter" : "a4"),
    ),
    copies: input({ type: "number", min: 1, max: 10000, value: known("copies") }),
    sides: select({ "": "On both sides", 1: "On one side" }, known("sides") === "1" ? "1" : ""),
  };
  const ready = make("div", {});
  const shown = [
    field("Title", fields.title),
    field("Paper", fields.paper),
    field(
      "Copies",
      fields.copies,
      data.hasRoster
        ? "Empty for one each, with their name on it"
        : "Empty for one master to photocopy",
    ),
    field("To be printed", fields.sides),
  ];
  const refresh = async ({ isWritten }) => {
    const { files } = await get("folder", folder, { search: "print.pdf" });
    const download = Object.assign(downloadLink(folder, "print.pdf", "Download print.pdf"), {
      className: "button primary",
    });
    fill(
      ready,
      data.key === null &&
        paragraph(
          "notice",
          "The sheets are made from the key, so ",
          link("add that", { folder, tab: "key" }),
          " first.",
        ),
      files.some(({ name }) => name === "print.pdf") &&
        (isWritten
          ? controls(download, "Print it at its actual size.")
          : paragraph("faint", "Bringing the files up to date…")),
    );
  };
  await refresh(status);
  const order = (box) => handIn(`${data.inbox}/print.ini`, rewritten(data.printing, fields), box);
  const paperName = (name) => `${name.replace(/(\.print)?\.pdf$/i, "")}.print.pdf`;
  return {
    element: [
      section(
        "print",
        "Answer sheets",
        form("Make the PDF", make("div", { className: "fields" }, shown), order),
        ready,
      ),
      section(
        "paper",
        "Your own questions",
        paragraph(
          "faint",
          "To have them printed behind each sheet, with every page stamped, upload them as a PDF. For versions, end the names with -A, -B and so on.",
        ),
        documentUpload("Upload a question paper", paperName, ".pdf"),
      ),
    ],
    refresh,
    onStatus: refresh,
  };
}
