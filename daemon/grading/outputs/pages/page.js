// What all pages share. Data reaches a page only as text nodes.

export const byId = (id) => document.getElementById(id);

// A file has its data in it. The desk fetches it, again at each change.
export let data = JSON.parse(byId("data")?.textContent ?? "null");
export const setData = (fresh) => (data = fresh);

// Lets a caller write `condition && node` among children.
export const present = (children) =>
  children.flat(Infinity).filter((child) => child || child === 0);

export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-") || name === "role") {
      element.setAttribute(name, value);
    } else {
      element[name] = value;
    }
  }
  element.append(...present(children));
  return element;
}

// The focus stays with the control of the same `data-key`. An element with nothing in it is hidden.
export function fill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...present(children));
  element.hidden = element.childNodes.length === 0;
  if (key) {
    element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
  }
  return element;
}

export const span = (className, ...children) => make("span", { className }, ...children);
export const paragraph = (className, ...children) => make("p", { className }, ...children);
export const heading = (text) => make("h2", {}, text);
export const controls = (...children) => make("div", { className: "controls" }, ...children);
export const dotted = (...parts) => present(parts).join(" · ");

export const section = (id, title, ...children) =>
  make("section", { id }, title && heading(title), ...children);

export const button = (label, onclick, properties = {}) =>
  make("button", { type: "button", onclick, ...properties }, label);

export function figure(value, decimals = 2) {
  return value === null ? "–" : String(Number(value.toFixed(decimals))).replace("-", "−");
}

export const signed = (value) => (value > 0 ? "+" : "") + figure(value);
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const questionName = (id) => id.replace(/^q(?=\d+$)/, "");
export const studentName = ({ student, name }) => dotted(student, name);
export const searchable = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

// A column is [heading, the cell for an item, a class], or false to leave it out. On a narrow
// screen the class "minor" is left out, and "long" gets a line of its own.
export function table(offered, items) {
  const columns = offered.filter(Boolean);
  const head = ([name, , className = ""]) => make("th", { scope: "col", className }, name);
  const row = (item) =>
    make(
      "tr",
      {},
      columns.map(([, cell, className = ""]) => make("td", { className }, cell(item))),
    );
  return make(
    "div",
    { className: "scroller" },
    make(
      "table",
      {},
      make("thead", {}, make("tr", {}, columns.map(head))),
      make("tbody", {}, items.map(row)),
    ),
  );
}

// Of a list that has the `count` of all its items, and the first `items`.
export function listing(columns, list, remedy = "") {
  const shown = list.items.length;
  const all = list.count.toLocaleString("en");
  return [
    shown < list.count &&
      paragraph("notice", `Only the first ${counted(shown, "row")} of ${all} are here. ${remedy}`),
    table(columns, list.items),
  ];
}

export function openDialog(title, ...children) {
  const dialog = make("dialog", { "aria-label": title, onclose: () => dialog.remove() });
  const close = button("Close", () => dialog.close());
  dialog.append(make("header", {}, make("div", {}, make("h2", {}, title)), close));
  dialog.append(make("div", {}, children));
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
