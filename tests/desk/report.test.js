// report.html and a student's page, opened as files with no desk.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { Browser, PHONE, needs } from "./browser.js";
import { Site } from "./site.js";

const CLASS = {
  "key.txt": "ABCD\n",
  "roster.csv": `student,name\n${[1, 2, 3, 4].map((n) => `100${n},Student with quite a long name 0${n}\n`).join("")}`,
  one: "plain 1001 A bBCD\n",
  two: "plain 1002 A bBCD\n",
  three: "plain 1003 A ABCE\n",
};

class Sitting {
  constructor(test, browser, files) {
    this.site = new Site(test);
    this.browser = browser;
    this.hand({ ...CLASS, ...files });
  }

  hand(files) {
    this.site.drop("quiz/e", files);
    this.site.gradeOnce();
  }

  open = (size) =>
    this.browser.window(`file://${this.site.path("outbox/quiz/e/report.html")}`, { size });
}

// Presses Ctrl+S, and resolves to the rows of the file that the page hands to the browser.
async function saved(window) {
  await window.value(() => {
    globalThis.file = null;
    URL.createObjectURL = (blob) => (globalThis.file = blob) && "#";
    HTMLAnchorElement.prototype.click = () => {};
    addEventListener("keydown", (event) => (globalThis.isTaken = event.defaultPrevented));
  });
  await window.press("Control+s");
  assert.ok(await window.value(() => globalThis.isTaken));
  return (await window.value(() => globalThis.file?.text() ?? "")).split("\n").slice(1, -1);
}

const asFile = (rows) => ({
  "corrections.csv": ["source,question,answer", ...rows, ""].join("\n"),
});

const CHECKS = {
  async "a student's or a sheet's name opens their answers, to change or reopen"(sitting) {
    const window = await sitting.open();
    await window.click("three");
    await window.fill("Question 4", "x\n");
    assert.deepEqual(await saved(window), []);
    await window.fill("Question 4", "d\n");
    await window.inspect("report-sheet");
    sitting.hand(asFile(await saved(window)));
    assert.equal(sitting.site.scores("quiz/e")[1003], "4");
    await window.reload();
    await window.click("1003");
    await window.click("Reopen: read as E");
    assert.deepEqual(await saved(window), ["three,q4,auto"]);
  },

  async "two tabs keep each other's decisions"(sitting) {
    const first = await sitting.open();
    await first.type("a");
    const second = await sitting.open();
    await second.type("c");
    await first.page.bringToFront();
    await first.sees("2 decisions to save");
    await first.reload();
    assert.deepEqual(await saved(first), ["one,q1,A", "two,q1,C"]);
  },

  async "decisions stay through a wrong key and a second scan, until the grades hold them"(
    sitting,
  ) {
    const window = await sitting.open();
    await window.type("aa");
    for (const files of [
      { "key.csv": "2,B\n3,C\n4,D\n" },
      { "key.txt": "ABCD\n" },
      { rival: "plain 1001 A EEEE\n" },
    ]) {
      sitting.hand(files);
      await window.reload();
      assert.deepEqual(await saved(window), ["one,q1,A", "two,q1,A"]);
    }
    sitting.hand(asFile(await saved(window)));
    await window.reload();
    assert.deepEqual(await saved(window), []);
  },

  async "an answer that is changed after it was saved is still to save"(sitting) {
    const window = await sitting.open();
    await window.type("a");
    sitting.hand(asFile(await saved(window)));
    await window.press("ArrowLeft");
    await window.type("c");
    await window.reload();
    await window.click("1 decision to save");
    await window.inspect("report-to-save");
    assert.deepEqual(await saved(window), ["one,q1,C"]);
  },

  async "a double click or tap is one decision"(sitting) {
    const window = await sitting.open();
    await window.click("Blank", { count: 2 });
    assert.deepEqual(await saved(window), ["one,q1,-"]);
    await window.press("Control+z");
    await pause(700);
    // A phone counts each tap as a first click.
    await window.value(() => {
      for (let taps = 0; taps < 2; taps++) {
        document
          .querySelector(".bubble")
          .dispatchEvent(new MouseEvent("click", { detail: 1, bubbles: true }));
      }
    });
    assert.deepEqual(await saved(window), ["one,q1,A"]);
  },

  async "no key decides out of sight or after the last case, and Backspace none at all"(sitting) {
    sitting.hand({ stray: "plain 1005 A ABCD\n" });
    const window = await sitting.open({ width: 1000, height: 600 });
    await window.value(() => scrollTo(0, document.querySelector(".steps").offsetTop));
    await window.type("a");
    assert.deepEqual(await saved(window), []);
    await window.value(() => scrollTo(0, 0));
    await window.type("aa");
    await window.sees("Unknown student", "#case");
    await window.press("Backspace");
    assert.equal((await saved(window)).length, 2);
    await window.press("Enter");
    await window.type("bc-");
    await window.press("Delete");
    assert.deepEqual(await saved(window), ["one,q1,A", "two,q1,A", "stray,student,1005"]);
  },

  async "a number that isn't on the roster gets a warning, and Ctrl+S works in its box"(sitting) {
    sitting.hand({ stray: "plain 1005 A ABCD\n" });
    const window = await sitting.open();
    await window.type("aa9999\n");
    await window.sees("9999 isn't on the roster", "#case");
    await window.inspect("report-warning");
    assert.equal((await saved(window)).length, 2);
    await window.click("Use 9999 anyway");
    sitting.hand(asFile(await saved(window)));
    await window.reload();
    await window.sees("Nothing needs a person");
  },

  async "the same key again leaves the last real change"(sitting) {
    sitting.hand({ "key.txt": "ABCE\n" });
    sitting.hand({ "key.txt": "ABCE\n" });
    await (await sitting.open()).sees("changed 1 question and moved 3 scores");
  },

  async "at a phone's width scores and warnings are in view"(sitting, kind) {
    sitting.hand({ "key.txt": "ABCF\n", "roster-2.csv": "no\n" });
    const window = await sitting.open(kind === "chrome" ? PHONE : { width: 500, height: 800 });
    await window.sees("doubtful mark", "#students");
    await window.inspect("report");
    const cut = await window.value(() =>
      [...document.querySelectorAll(".scroller")]
        .filter((each) => each.scrollWidth > each.clientWidth)
        .map((each) => each.innerText),
    );
    assert.deepEqual(cut, []);
  },
};

for (const kind of ["chrome", "firefox"]) {
  test(`the report in ${kind}`, needs(kind), async (t) => {
    const browser = await Browser.start(t, kind);
    for (const [name, check] of Object.entries(CHECKS)) {
      await t.test(name, (own) => check(new Sitting(own, browser), kind));
    }
    browser.expectQuiet();
  });
}

test(
  "a student's page of 100 questions prints with no empty leaf, and the report finds the pictures",
  needs("chrome"),
  async (t) => {
    const browser = await Browser.start(t);
    const site = new Site(t);
    site.simulate("class", 13, "inbox/omr/a #1", "--students", 1, "--questions", 100, "--dpi", 150);
    for (const kind of ["full", "marks"]) {
      site.drop("omr/a #1", { "exam.ini": `hand_back = ${kind}\n` });
      site.gradeOnce();
      const window = await browser.window(
        `file://${site.path("outbox/omr/a %231/students/204137.html")}`,
      );
      for (const format of ["letter", "a4"]) {
        const margin = { top: "0.5in", bottom: "0.5in", left: "0.5in", right: "0.5in" };
        await window.page.pdf({ path: site.path("page.pdf"), format, margin, timeout: 0 });
        const leaves = execFileSync("pdftotext", [site.path("page.pdf"), "-"], { encoding: "utf8" })
          .split("\f")
          .slice(0, -1);
        assert.deepEqual(
          leaves.map((text) => text.trim() !== ""),
          leaves.map(() => true),
          `${kind} on ${format}`,
        );
        assert.ok(leaves.length <= 2, `${leaves.length} leaves for ${kind} on ${format}`);
      }
    }
    const report = await browser.window(`file://${site.path("outbox/omr/a %231/report.html")}`);
    await report.click("204137");
    await report.inspect("report-pictures");
    assert.ok(await report.value(() => document.querySelector("dialog img").naturalWidth > 0));
    browser.expectQuiet();
  },
);
