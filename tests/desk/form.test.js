// A form that the reader is unsure of is confirmed, or mended by pointing at its blocks.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { Browser, needs } from "./browser.js";
import { Site, until } from "./site.js";

// This simulated form has 32 questions of nine options. The last two are taken for something else.
async function unsureForm(t) {
  const browser = await Browser.start(t);
  const site = new Site(t);
  site.simulate("sheet", 20, "sheet.jpg");
  const marks = JSON.parse(site.read("sheet.json")).questions.map(({ marked }) => marked);
  site.drop("omr/e", { "sheet.jpg": fs.readFileSync(site.path("sheet.jpg")) });
  site.gradeOnce();
  await site.startBoth();
  const window = await browser.window(
    `${site.origin}/?token=${site.token}#folder=omr/e&tab=review`,
  );
  await window.sees("layout is unsure");
  const gives = (expected) =>
    until(() => {
      const row = site.read("outbox/omr/e/gradebook.csv").split("\n")[1].split(",");
      assert.doesNotMatch(row[6], /unsure/);
      assert.deepEqual(row.slice(8), expected);
      return true;
    });
  return { browser, window, marks, gives };
}

test("it is confirmed as it is", needs("chrome"), async (t) => {
  const { browser, window, marks, gives } = await unsureForm(t);
  await window.inspect("form-unsure");
  await window.click("It is right as it is");
  await gives(marks.slice(0, 30));
  browser.expectQuiet();
});

test("its blocks are put in order by pointing at each", needs("chrome"), async (t) => {
  const { browser, window, marks, gives } = await unsureForm(t);
  await window.click("Mend it");
  await window.sees("26–30");
  const tops = await window.value(() =>
    [...document.querySelectorAll(".block")].map((block) => {
      const { x, y } = block.getBoundingClientRect();
      return Math.round(x / 100) * 10000 + y;
    }),
  );
  for (const place of [...tops.keys()].sort((one, other) => tops[one] - tops[other])) {
    await (await window.page.$$(".block"))[place].click();
  }
  await window.sees("31–32");
  await window.inspect("form-mended");
  await window.click("Read the sheets");
  await gives(marks);
  browser.expectQuiet();
});

test("a block is added by pointing roughly at two of its boxes", needs("chrome"), async (t) => {
  const { browser, window, marks, gives } = await unsureForm(t);
  await window.click("Mend it");
  await window.sees("26–30");
  const { x, y, width, height } = await (await window.page.$(".block.unused")).boundingBox();
  await window.click("Add a block");
  await window.fill("Rows", "2");
  await window.fill("Columns", "9");
  await window.page.mouse.click(x + 0.06 * width + 2, y + 0.2 * height - 1);
  await window.page.mouse.click(x + 0.94 * width - 1, y + 0.8 * height + 2);
  await window.sees("31–32");
  await window.click("Read the sheets");
  await gives(marks);
  browser.expectQuiet();
});
