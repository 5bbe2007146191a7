// What the report and the students' pages share. Data reaches a page only as text nodes.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);

const byId = (id) => document.getElementById(id);

// Lets a caller write `condition && node` among children.
const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...present(children));
  return element;
}

function fill(id, ...children) {
  byId(id).replaceChildren(...present(children));
  byId(id).hidden = false;
}

const span = (className, ...children) => make("span", { className }, ...children);
const paragraph = (className, ...children) => make("p", { className }, ...children);
const heading = (text) => make("h2", {}, text);
const dotted = (...parts) => present(parts).join(" · ");

function figure(value, decimals = 2) {
  return value === null ? "–" : String(Number(value.toFixed(decimals))).replace("-", "−");
}

const signed = (value) => (value > 0 ? "+" : "") + figure(value);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const questionName = (id) => id.replace(/^q(?=\d+$)/, "");

// A column is [heading, the cell for an item, a class], or false to leave it out.
function table(offered, items) {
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
