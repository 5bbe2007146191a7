// Twenty markers give 10,000 marks to 1,000 students through the desk. Then 1 GB is uploaded.
// Prints lines of a measure, a tab and its figure.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { setTimeout as pause } from "node:timers/promises";
import { Site, until } from "../desk/site.js";

const EXAM = "omr/final";
const [STUDENTS, MARKERS, CHOICES, ESSAYS] = [1000, 20, 30, 10];
const THINKING = 200; // milliseconds to an answer, on average

const range = (count, from = 0) => Array.from({ length: count }, (_, place) => from + place);
const sum = (values) => values.reduce((all, each) => all + each, 0);
const print = (measure, figure) => console.log(`${measure}\t${figure}`);
const p95 = (values) => values.sort((a, b) => a - b)[Math.ceil(0.95 * values.length) - 1];

const site = new Site(null, "", ["omr"]);
const agent = new http.Agent({ keepAlive: true });
const call = (route, body) => site.call(route, body, { agent });
const peak = () =>
  fs.readFileSync(`/proc/${site.pid("desk")}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1] / 1024;

const savedAt = []; // every mark is one point, so the class's total tells how many are counted
const saving = [];

// Calls `countMarks` over and over, and resolves to how long each mark took to be counted.
async function follow(countMarks, period) {
  const countedAt = [];
  while (countedAt.length < STUDENTS * ESSAYS) {
    const count = await countMarks();
    countedAt.push(...range(count - countedAt.length).map(() => performance.now()));
    await pause(period);
  }
  await until(() => savedAt.length === countedAt.length);
  return countedAt.map((time, place) => time - savedAt[place]);
}

async function mark(window) {
  for (const question of range(ESSAYS, CHOICES + 1).map((number) => `q${number}`)) {
    for (let answer; (answer = (await call(`answer/${EXAM}`, { question, window })).answer);) {
      await pause(2 * THINKING * Math.random());
      const start = performance.now();
      const body = { question, window, answer: answer.id, state: answer.state, mark: "1" };
      assert.ok((await call(`mark/${EXAM}`, body)).isSaved);
      saving.push(performance.now() - start);
      savedAt.push(start);
    }
  }
}

// The floor of a save: a new file and its name, both synced.
function syncFile(name) {
  const start = performance.now();
  fs.writeFileSync(site.path(`floor-${name}`), "1001,q31,1\n");
  for (const fd of [`floor-${name}`, "."].map((each) => fs.openSync(site.path(each)))) {
    fs.fsyncSync(fd);
    fs.closeSync(fd);
  }
  return performance.now() - start;
}

async function upload(megabytes) {
  const request = site.open("PUT", "/inbox/omr/large.pdf");
  const megabyte = Buffer.alloc(1 << 20, "x");
  for (let sent = 0; sent < megabytes; sent++) {
    request.write(megabyte) || (await once(request, "drain"));
  }
  assert.equal((await once(request.end(), "response"))[0].resume().statusCode, 201);
}

try {
  const rows = [
    ...range(CHOICES, 1).map((number) => `${number},choice,A,1\n`),
    ...range(ESSAYS, CHOICES + 1).map((number) => `${number},written,,5\n`),
  ];
  const sheet = `${CHOICES}\n${"255 0 255 255 255\n".repeat(CHOICES)}0\n`;
  site.drop(EXAM, { "key.csv": `question,kind,answer,points\n${rows.join("")}` });
  range(STUDENTS, 1001).forEach((number) => site.drop(EXAM, { [`${number}.txt`]: sheet }));
  site.gradeOnce();
  const before = new Set(site.list(`outbox/${EXAM}`));
  await site.startDaemon();
  await site.startDesk();
  const [inDesk, inGradebook] = await Promise.all([
    follow(async () => sum((await call(`report/${EXAM}`)).rows.items.map((row) => row.score)), 250),
    follow(() => sum(Object.values(site.scores(EXAM)).map(Number)), 100),
    ...range(MARKERS).map((number) => mark(`marker ${number}`)),
  ]);
  print("ms to save a mark, p95 (target: under 100)", p95(saving));
  print("ms to sync a new file, p95", p95(range(200).map(syncFile)));
  print("ms until the desk's grade has it, p95 (target: under 1000)", p95(inDesk));
  print("ms until gradebook.csv has it, p95", p95(inGradebook));
  print("marks a second", (1000 * savedAt.length) / (savedAt.at(-1) - savedAt[0]));
  print(
    "files that they add beside the gradebook",
    site.list(`outbox/${EXAM}`).filter((name) => !before.has(name)).length,
  );
  print("peak MB while marking", peak());
  await site.stop("daemon");
  await site.stop("desk");
  await site.startDesk();
  await upload(1024);
  print("peak MB through a 1 GB upload (target: under 64)", peak());
} finally {
  agent.destroy();
  await site.close();
}
