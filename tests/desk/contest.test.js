// A teacher with no shell runs a class of programs, and reads its report.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import test from "node:test";
import { Browser, PHONE, needs } from "./browser.js";
import { Site, until } from "./site.js";

const RIGHT = "# <img src=x onerror=alert(1)></script>\nprint(sum(map(int, input().split())))\n";

test("from no problem to settled grades", needs("chrome"), async (t) => {
  const site = new Site(t, "[queue hw]\nteacher_folder = own\n", []);
  const zip = (name, tests) => {
    Object.entries(tests).forEach(([file, text]) => site.write(`${name}/tests/${file}`, text));
    execFileSync("python3", ["-m", "zipfile", "-c", `../${name}.zip`, "tests"], {
      cwd: site.path(name),
    });
    return site.path(`${name}.zip`);
  };
  await site.startBoth();
  await until(() => site.exists("outbox/hw/gradebook.csv"));
  const browser = await Browser.start(t);
  const desk = await browser.window(`${site.origin}/?token=${site.token}`);
  await desk.click("Set a problem");
  await desk.upload("Upload a problem", zip("sum", { "1.in": "1 2\n", "1.ans": "3\n" }));
  await desk.sees("problem sum: 1 test");
  await desk.sees("the best attempt counts", "#problems");
  await desk.inspect("contest-problems");

  site.drop("own", { "roster.csv": "id,name\n7,Student 7\n8,Student 8\n9,Student 9\n" });
  site.drop("hw", {
    "7/a.py": RIGHT,
    "8/a.py": "print(3)\n",
    "nine/a.c": "int main(void) { return }\n",
  });
  await desk.click("Scoreboard");
  await desk.sees("unknown student");
  await until(() => site.scores("hw")[8] === "1" && site.scores("hw")[7] === "1");
  await desk.click("Problems");
  await desk.upload(
    "New tests",
    zip("more", { "1.in": "1 2\n", "1.ans": "3\n", "2.in": "2 2\n", "2.ans": "4\n" }),
  );
  await desk.sees("problem sum: 2 tests");
  await desk.click("Scoreboard");
  await desk.sees(/Student 8.*accepted.*wrong answer 50%/, "#change");
  await desk.inspect("contest-scoreboard");

  await desk.click("nine");
  await desk.click("compile error");
  await desk.sees("The compiler said", "dialog");
  await desk.inspect("contest-student");
  await desk.fill("Whose work is this?", "9");
  await desk.click("Say whose");
  await desk.sees(/^(?![^]*unknown student)/);
  await desk.click("9 · Student 9");
  await desk.fill("Points", "0.5");
  await desk.click("Set the points");
  await desk.sees("0.5 of 2", "dialog");
  await desk.click("Close");
  await desk.click("Settings");
  await desk.fill("Points for each problem", "10");
  await desk.click("Save the settings");
  await until(() => site.scores("hw")[7] === "10");
  assert.deepEqual(site.scores("hw"), { 7: "10", 8: "5", 9: "0.5" });
  await desk.inspect("contest-settings");
  await desk.click("History");
  await desk.sees(/nine[^]*sum\.zip/);

  const report = await browser.window(`file://${site.path("outbox/hw/report.html")}`, {
    size: PHONE,
  });
  await report.inspect("contest-report");
  await report.click("7 · Student 7");
  await report.sees("<img src=x onerror=alert(1)></script>", "dialog");
  await report.inspect("contest-source");
  browser.expectQuiet();
});
