// A decision that was shown as saved is kept, whatever stops, and markers keep out of each other's way.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { Site, essayExam, until } from "./site.js";

const EXAM = "quiz/final";

async function sat(t, count, config) {
  const site = new Site(t, config);
  site.drop(EXAM, essayExam(count));
  site.gradeOnce();
  await site.startDesk();
  return site;
}

const decide = (site, ...rows) => site.call(`decisions/${EXAM}`, { rows });
const take = async (site, window, wanted) =>
  (await site.call(`answer/${EXAM}`, { question: "q2", window, ...wanted })).answer;
const mark = (site, window, { id, state }, given, comment) =>
  site.call(`mark/${EXAM}`, { question: "q2", window, answer: id, state, mark: given, comment });
const shownScores = async (site) =>
  (await site.call(`report/${EXAM}`)).rows.items.map(({ score }) => score);
const refusal = async (site, route, body) =>
  (await site.ask("POST", `/_private/${route}/${EXAM}`, { body })).json.error;

test("killing the desk or the daemon at any moment loses nothing that was saved", async (t) => {
  const site = await sat(t, 6);
  await site.startDaemon();
  let seed = 16;
  const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
  const saved = new Map();
  let isOver = false;
  // Each adjusts one student by 1, 2, 3 and so on, so the last must stand and none may be missing.
  const teacher = async (student) => {
    for (let points = 1; !isOver; await pause(random(30))) {
      if (await decide(site, [student, "adjust", String(points)]).catch(() => false)) {
        saved.set(student, points++);
      }
    }
  };
  const teachers = ["1001", "1002", "1003", "1004"].map(teacher);
  for (let round = 0; round < 12; round++) {
    await pause(100 + random(500));
    const victim = round % 2 === 0 ? "desk" : "daemon";
    await site.stop(victim, "SIGKILL");
    await (victim === "desk" ? site.startDesk() : site.startDaemon());
  }
  await until(() => saved.size === teachers.length);
  isOver = true;
  await Promise.all(teachers);
  await site.stop("desk", "SIGKILL");
  await site.stop("daemon", "SIGKILL");
  site.gradeOnce();
  fs.rmSync(site.path("state/ledger.sqlite"));
  assert.equal(site.run(["rebuild"]).status, 0);
  const filed = site.list(`done/${EXAM}`).filter((name) => name.includes("-desk-"));
  const rows = filed.map((name) => site.read(`done/${EXAM}/${name}`)).join("");
  for (const [student, last] of saved) {
    assert.equal(site.scores(EXAM)[student], String(1 + last));
    for (let points = 1; points <= last; points++) {
      assert.ok(rows.includes(`\n${student},adjust,${points},`), `${student} ${points}`);
    }
  }
  assert.deepEqual(
    site.list(`outbox/${EXAM}`).filter((name) => name.includes("-desk-")),
    [],
  );
});

test("with the daemon away decisions show at once, share a file, and outlast the desk", async (t) => {
  const site = await sat(t, 2);
  for (let points = 1; points <= 20; points++) {
    await decide(site, ["1001", "adjust", String(points)]);
  }
  assert.equal(site.list(`inbox/${EXAM}`).length, 2);
  await site.stop("desk", "SIGKILL");
  await site.startDesk();
  assert.deepEqual(await shownScores(site), [21, 1]);
  site.gradeOnce();
  assert.equal(site.scores(EXAM)[1001], "21");
  assert.equal((await site.call(`history/${EXAM}`)).count, 20);
});

test("the grades show although a grader was killed in the middle of a change", async (t) => {
  const site = await sat(t, 2);
  const change = "PRAGMA cache_size = 1; BEGIN; UPDATE records SET body = zeroblob(1000000)";
  const script = `import os, sqlite3; c = sqlite3.connect("ledger.sqlite"); c.executescript("${change}"); os._exit(0)`;
  execFileSync("python3", ["-c", script], { cwd: site.path("state") });
  assert.ok(site.exists("state/ledger.sqlite-journal"));
  assert.deepEqual(await shownScores(site), [1, 1]);
});

test("a decision that no longer holds when the daemon gets to it costs the others nothing", async (t) => {
  const site = await sat(t, 3);
  await decide(site, ["s1001", "q1", "B"], ["s1002", "q1", "B"], ["s1003", "q1", "B"]);
  assert.equal(site.run(["forget", EXAM, "--student", "1002", "--yes"]).status, 0);
  site.gradeOnce();
  assert.deepEqual(site.scores(EXAM), { 1001: "0", 1003: "0" });
  assert.match(
    (await site.call(`report/${EXAM}`)).held.items[0].reason,
    /^row 3 is left out: no sheet/,
  );
});

test("every kind of decision is undone by the rows that come back", async (t) => {
  const site = await sat(t, 2);
  site.drop(EXAM, { doubtful: "plain 77 A a\n", odd: "odd 1 A A\n", "key-B.csv": "nonsense\n" });
  site.gradeOnce();
  await decide(site, ["s1001", "q2", "4", "Fair"], ["1001", "adjust", "2"]);
  const state = async () =>
    JSON.stringify({ ...(await site.call(`report/${EXAM}`)), version: null });
  const before = await state();
  for (const rows of [
    [["doubtful", "q1", "A"]],
    [["s1001", "q1", "-"]],
    [["1001", "q2", "9", "Good"]],
    [["s1001", "adjust", "-0.5"]],
    [["1002", "score", "3"]],
    [["1002", "excuse", "yes"]],
    [["s1002", "version", "B"]],
    [["s1002", "ignore", "yes"]],
    [["key-B.csv", "ignore", "yes"]],
    [["odd", "attach", "1001"]],
    [
      ["doubtful", "student", "88"],
      ["doubtful", "student", "88"],
    ],
  ]) {
    const { undo } = await decide(site, ...rows);
    assert.notEqual(await state(), before, rows.join());
    await decide(site, ...undo);
    assert.equal(await state(), before, rows.join());
  }
  const { changes } = await site.call(`history/${EXAM}?about=s1001`);
  assert.deepEqual(changes.find(({ row }) => row[1] === "q2").row, ["s1001", "q2", "4", "Fair"]);
});

test("a wrong decision is refused at once, and saves nothing", async (t) => {
  const site = await sat(t, 1);
  assert.match(
    await refusal(site, "decisions", { rows: [["s1001", "q1", "Z"]] }),
    /^"Z" isn't among the options/,
  );
  assert.match(
    await refusal(site, "decisions", { rows: [["s1001", "q2", "11"]] }),
    /outside its range/,
  );
  assert.match(
    await refusal(site, "decisions", {
      rows: [
        ["1001", "adjust", "1"],
        ["9", "adjust", "1"],
      ],
    }),
    /^no sheet/,
  );
  assert.match(await refusal(site, "decisions", { rows: [["1001", "adjust", 1]] }), /rows must be/);
  const { id } = await take(site, "a");
  for (const given of ["10.5", "-1", "", "units"]) {
    assert.match(
      await refusal(site, "mark", {
        question: "q2",
        window: "a",
        answer: id,
        state: "",
        mark: given,
      }),
      /range|item/,
    );
  }
  assert.deepEqual(site.list(`inbox/${EXAM}`), []);
});

test("markers who work at once are never handed the same answer, and miss none", async (t) => {
  const site = await sat(t, 30);
  await site.startDaemon();
  const handed = [];
  const marker = async (window) => {
    for (let answer; (answer = await take(site, window));) {
      handed.push(answer.id);
      assert.ok((await mark(site, window, answer, "7", '=1+1, "so"\nsaid')).isSaved);
    }
  };
  await Promise.all(["a", "b", "c", "d", "e"].map(marker));
  assert.equal(new Set(handed).size, 30);
  assert.equal(handed.length, 30);
  await until(() => Object.values(site.scores(EXAM)).every((score) => score === "8"));
  assert.equal((await site.call(`history/${EXAM}`)).changes[0].row[3], '=1+1, "so" said');
});

test("neither of two markers overwrites the other unawares", async (t) => {
  const site = await sat(t, 2);
  const first = await take(site, "a");
  const seen = await take(site, "b", { answer: first.id });
  assert.equal(seen.heldBy, "owner");
  assert.equal((await mark(site, "b", seen, "1")).isSaved, false);
  await mark(site, "a", first, "5");
  await take(site, "a");
  const { isSaved, answer } = await mark(site, "b", seen, "1");
  assert.deepEqual([isSaved, answer.mark.points], [false, 5]);
  assert.equal((await mark(site, "b", answer, "1")).isSaved, true);
});

test("a rubric grows and changes on the way, but never so as to spoil a mark", async (t) => {
  const site = await sat(t, 1);
  const add = (text, points) => site.call(`rubric/${EXAM}`, { question: "q2", text, points });
  const names = (await Promise.all([add("No units", -1), add("Wrong sign", -2)])).map(
    ({ name }) => name,
  );
  await mark(site, "a", await take(site, "a"), names.join("+"));
  assert.deepEqual(await shownScores(site), [8]);
  await site.call(`rubric/${EXAM}`, {
    question: "q2",
    name: names[0],
    text: "No units",
    points: -4,
  });
  assert.match(
    await refusal(site, "rubric", { question: "q2", text: "Bonus", points: 1 }),
    /take points off/,
  );
  assert.match(
    await refusal(site, "rubric", { question: "q2", name: names[0], removes: true }),
    /have that item/,
  );
  site.gradeOnce();
  assert.equal(site.scores(EXAM)[1001], "5");
});

test("where students write, decisions go to the teacher's folder or nowhere", async (t) => {
  const site = new Site(
    t,
    "[queue open]\nplugin = quiz\nteacher_folder = staff\n[queue pinned]\nplugin = quiz\nkey = key.txt\n",
  );
  site.write("key.txt", "A\n");
  site.drop("staff/e", { "key.txt": "A\n" });
  ["open/e", "pinned/e"].forEach((folder) => site.drop(folder, { scan: "plain 1 A B\n" }));
  site.gradeOnce();
  await site.startDesk();
  const body = { rows: [["scan", "q1", "A"]] };
  await site.call("decisions/open/e", body);
  assert.match(
    (await site.ask("POST", "/_private/decisions/pinned/e", { body })).json.error,
    /teacher_folder/,
  );
  site.gradeOnce();
  assert.deepEqual(site.scores("open/e"), { 1: "1" });
});
