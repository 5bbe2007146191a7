// From nothing to grades, with no shell.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { Browser, DESKTOP, PHONE, needs } from "./browser.js";
import { Site, until } from "./site.js";

const EXAM = "omr/Biology/Quiz #1";

async function makeExam(window) {
  await window.sees("There is no exam yet");
  await window.inspect("home-empty");
  await window.fill("Name", "Biology");
  await window.choose("It is", "course");
  await window.choose("In", "omr");
  await window.click("Make it");
  await window.sees("See the totals");
  await window.fill("Name", "Quiz #1");
  await window.click("Make it");
  await window.sees("Steps");
  await window.inspect("start-empty");
  for (const [tab, words] of Object.entries({
    Review: "Nothing is left",
    Students: "no sheet and no roster",
    Statistics: "Nobody has a score",
    Files: "There is none yet",
    History: "Nothing has been decided",
    Print: "made from the key",
  })) {
    await window.click(tab);
    await window.sees(words);
    await window.inspect(`${tab.toLowerCase()}-empty`);
  }
}

async function giveKey(window, letters) {
  await window.click("Key");
  await window.click("B for question 2");
  await window.click("Save the key");
  await window.sees("Question 1 has no answer");
  await window.inspect("key-failing");
  await window.fill("Type all the answers", `${letters[0] === "A" ? "B" : "A"}${letters.slice(1)}`);
  await window.click(`${letters[0]} for question 1`);
  await window.click("Save the key");
  await window.sees(`✓ key: ${letters.length} questions`);
  await window.inspect("key");
}

async function print(window, site) {
  await window.click("Students");
  await window.upload("Upload a roster", site.path("class/roster.csv"));
  await window.sees("Student 02", "#students");
  await window.click("Print");
  await window.click("Make the PDF");
  await window.sees("Download print.pdf");
  await window.inspect("print");
  assert.match(site.read(`outbox/${EXAM}/print.pdf`), /^%PDF/);
}

async function scan(window, site) {
  await window.click("Upload");
  await window.inspect("upload-empty");
  fs.writeFileSync(site.path("menu.jpg"), "no picture\n");
  await window.upload("Choose files", site.path("class/scans.pdf"), site.path("menu.jpg"));
  await window.sees(/Student 01 \d+ of 100/, ".uploads");
  await window.sees(/menu.jpg\s+Line 1: expected[^]*send it again/, ".uploads");
  await window.inspect("upload");
}

async function review(window, site) {
  await window.click("Review");
  await window.sees("Question", "#case h3");
  await window.inspect("review");
  while (!(await window.text("#case h3")).startsWith("Nothing")) {
    const before = await window.text("#case h3");
    await window.click(before.startsWith("Question") ? "Accept" : "Ignore this sheet");
    await until(async () => (await window.text("#case h3")) !== before);
    await new Promise((resolve) => setTimeout(resolve, 700)); // or the next would be half of a double click
  }
  await until(() => !site.read(`outbox/${EXAM}/canvas.csv`).trim().endsWith(","));
}

async function appeal(window, site, letters) {
  const before = Number(site.scores(EXAM)[204137]);
  await window.click("Students");
  await window.click("Student 01");
  const wrong = await window.value(
    () => document.querySelector(".answers li:has(.bad) input").ariaLabel,
  );
  await window.fill(wrong, letters[wrong.match(/\d+/)[0] - 1]);
  await window.press("Enter");
  await window.sees(`${before + 1} of 100`, "dialog header");
  await window.sees("History", "dialog");
  await window.inspect("sheet");
  await until(() => site.scores(EXAM)[204137] === String(before + 1));
  await window.click("Close");
  await window.inspect("students");
  await window.click("History");
  await window.sees("owner");
  await window.inspect("history");
  await window.click("Undo");
  await until(() => site.scores(EXAM)[204137] === String(before));
}

async function finish(window) {
  for (const [tab, words] of Object.entries({
    Statistics: "Point-biserial",
    Start: "✓ 2 sheets",
    Settings: "Students get back",
    Files: "To import into Canvas",
  })) {
    await window.click(tab);
    await window.sees(words);
    await window.inspect(tab.toLowerCase());
  }
  const gradebook = await window.value(async () =>
    (await fetch(document.querySelector("a[download='gradebook.csv']").href)).text(),
  );
  assert.match(gradebook, /^student,name.*\n204137,Student 01,/);
  await window.click("Biology");
  await window.sees("Student 02", "#totals");
  await window.inspect("totals");
  await window.click("Weights");
  await window.fill("Grades", "Pass 50, Fail 0");
  await window.click("Save the weights");
  await window.sees("✓");
  await window.inspect("weights");
  await window.click("Totals");
  await window.sees(/Pass|Fail/, "#totals");
  await window.click("graderd");
  await window.sees("Download the grades");
  await window.inspect("home");
}

for (const [kind, size] of [
  ["chrome", DESKTOP],
  ["chrome", PHONE],
  ["firefox", { width: 1100, height: 900 }],
]) {
  test(
    `a teacher goes from nothing to grades in ${kind}, ${size.width} wide`,
    needs(kind),
    async (t) => {
      const browser = await Browser.start(t, kind);
      const site = new Site(t);
      // With this seed, a student fills two boxes of one question.
      site.simulate("class", 13, "class", "--students", 2, "--questions", 100, "--dpi", 150);
      const letters = site
        .read("class/key.csv")
        .match(/[A-E]$/gm)
        .join("");
      await site.startBoth();
      const window = await browser.window(`${site.origin}/?token=${site.token}`, { size });
      assert.equal(await window.value(() => location.search), "");
      await makeExam(window);
      await giveKey(window, letters);
      await print(window, site);
      await scan(window, site);
      await review(window, site);
      await appeal(window, site, letters);
      await finish(window);
      browser.expectQuiet();
    },
  );
}
