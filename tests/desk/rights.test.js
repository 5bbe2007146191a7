// Every route, as each kind of person; and how people get in.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { PASSWORD, Site, essayExam, until } from "./site.js";

const EXAM = "quiz/physics/final";

const ROUTES = [
  ...fs
    .readFileSync(new URL("../../daemon/desk/http/routes.c", import.meta.url), "utf8")
    .matchAll(/\{"([A-Z]+)", (PRIVATE )?"([^"]*)", NEEDS_/g),
].map(([, method, isPrivate, prefix]) => `${method} ${isPrivate ? "/_private/" : ""}${prefix}`);

const ANYONE = ["owner", "teacher", "marker", "other", "nobody", "forger"];
const ACCOUNTS = ["owner", "teacher", "marker", "other"];
const MARKERS = ["owner", "teacher", "marker"];
const TEACHERS = ["owner", "teacher"];

// For each route: who may, what follows its prefix, and any body.
function trials({ picture, answer }) {
  const question = "q2";
  return {
    "PUT /inbox/": [TEACHERS, `${EXAM}/exam.ini`, "title = Final\n"],
    "GET /outbox/": [TEACHERS, `${EXAM}/gradebook.csv`],
    "GET /": [ANYONE, ""],
    "GET /_private/pages/": [ANYONE, "desk/pages/main.js"],
    "GET /_private/session": [ANYONE, ""],
    "POST /_private/session": [ANYONE, "", { name: "other", password: PASSWORD }],
    "DELETE /_private/session": [ACCOUNTS, ""],
    "POST /_private/phone": [ACCOUNTS, "", {}],
    "GET /_private/overview": [ACCOUNTS, ""],
    "POST /_private/folder/": [TEACHERS, "quiz/physics/new", {}],
    "GET /_private/folder/": [TEACHERS, EXAM],
    "GET /_private/result/": [TEACHERS, `${EXAM}/key.csv`],
    "GET /_private/table/": [TEACHERS, `${EXAM}/gradebook.csv`],
    "GET /_private/report/": [TEACHERS, EXAM],
    "GET /_private/picture/": [TEACHERS, picture.replace("/_private/picture/", "")],
    "GET /_private/history/": [TEACHERS, EXAM],
    "POST /_private/decisions/": [TEACHERS, EXAM, { rows: [["1001", "adjust", "1"]] }],
    "GET /_private/events/": [MARKERS, EXAM],
    "GET /_private/marking/": [MARKERS, EXAM],
    "POST /_private/answer/": [MARKERS, EXAM, { question, leaves: true }],
    // This plugin makes no pictures; marking.test.js fetches real ones.
    "GET /_private/answer/": [MARKERS, `${EXAM}?question=q2&answer=${answer}`, undefined, 404],
    "POST /_private/mark/": [MARKERS, EXAM, { question, answer, mark: "3", state: "" }],
    "POST /_private/rubric/": [MARKERS, EXAM, { question, text: "Units", points: -1 }],
  };
}

async function school(t) {
  const site = new Site(t, "[queue open]\nplugin = quiz\nteacher_folder = staff\n");
  site.drop(EXAM, essayExam(2));
  site.drop("quiz/physics-2/final", essayExam(1));
  site.gradeOnce();
  await site.startBoth();
  const tokens = {
    owner: site.token,
    teacher: site.addUser("teacher", "--teacher", "quiz/physics", "--teacher", "open/physics"),
    marker: site.addUser("marker", "--marker", "quiz/physics"),
    other: site.addUser("other", "--teacher", "quiz/physics-2"),
    nobody: null,
    forger: `teacher.${site.token}`,
  };
  return { site, tokens };
}

async function signIn(site, name, password = PASSWORD) {
  const { status, headers } = await site.ask("POST", "/_private/session", {
    token: null,
    body: { name, password },
  });
  return { status, cookie: headers["set-cookie"]?.[0] };
}

const asBrowser = (site, cookie) => ({
  token: null,
  headers: { Cookie: cookie.split(";")[0], Origin: site.origin },
});

test("each route lets in just those whom it is for, by token and by cookie", async (t) => {
  const { site, tokens } = await school(t);
  const { documents } = await site.call(`history/${EXAM}`);
  const { answer } = await site.call(`answer/${EXAM}`, { question: "q2" });
  const all = trials({ picture: documents[0].address, answer: answer.id });
  assert.deepEqual(Object.keys(all).sort(), ROUTES.toSorted());
  for (const [route, [allowed, rest, body, success]] of Object.entries(all)) {
    const [method, prefix] = route.split(" ");
    for (const [who, token] of Object.entries(tokens)) {
      const traded = token && (await site.ask("GET", `/?token=${token}`, { token: null }));
      const cookie = traded?.headers["set-cookie"]?.[0] ?? "graderd=forged";
      for (const options of [{ token }, asBrowser(site, cookie)]) {
        const { status } = await site.ask(method, prefix + rest, { body, ...options });
        const expected = allowed.includes(who)
          ? (success ?? (method === "PUT" ? 201 : 200))
          : ACCOUNTS.includes(who)
            ? 403
            : 401;
        assert.equal(status, expected, `${route} as ${who}`);
      }
    }
  }
});

test("nobody is shown more than their own folders", async (t) => {
  const { site, tokens } = await school(t);
  const seen = async (who) =>
    JSON.stringify(await site.call("overview", null, { token: tokens[who] }));
  assert.doesNotMatch(await seen("other"), /physics\//);
  assert.doesNotMatch(await seen("teacher"), /physics-2/);
  assert.doesNotMatch(await seen("marker"), /"mean"/);
  const status = async (method, address, token) =>
    (await site.ask(method, address, { token, body: method === "PUT" ? "A\n" : undefined })).status;
  for (const way of [
    "physics-2/../physics",
    "physics-2/%2e%2e/physics",
    "physics-2%2f..%2fphysics",
    "physics-2//../physics",
  ]) {
    assert.equal(
      await status("GET", `/outbox/quiz/${way}/final/gradebook.csv`, tokens.other),
      400,
      way,
    );
  }
  fs.symlinkSync("../physics/final", site.path("outbox/quiz/physics-2/link"));
  fs.symlinkSync("../physics/final", site.path("inbox/quiz/physics-2/link"));
  assert.equal(await status("GET", "/outbox/quiz/physics-2/link/gradebook.csv", tokens.other), 404);
  assert.equal(await status("PUT", "/inbox/quiz/physics-2/link/key.txt", tokens.other), 409);
  assert.equal(await status("PUT", "/inbox/loose.txt", tokens.teacher), 403);
  assert.equal(await status("PUT", "/inbox/staff/physics/key.txt", tokens.teacher), 201);
  assert.equal(await status("PUT", "/inbox/staff/chemistry/key.txt", tokens.teacher), 403);

  site.drop(`${EXAM}/evening`, { late: "plain 1003 A A\n" });
  await until(() => 1003 in site.scores(EXAM));
  const part = site.addUser("part", "--teacher", `${EXAM}/evening`);
  assert.equal(await status("GET", `/_private/report/${EXAM}/evening`, part), 404);
});

test("a session ends on signing out, with a new password, and with its account", async (t) => {
  const { site, tokens } = await school(t);
  const isIn = async (cookie) =>
    (await site.call("session", null, asBrowser(site, cookie))).name !== null;
  const { cookie } = await signIn(site, " Teacher");
  assert.match(cookie, /HttpOnly; SameSite=Strict/);
  assert.match(site.read("state/desk/accounts/teacher"), /\$argon2id\$/);
  assert.equal(fs.statSync(site.path("state/desk")).mode & 0o77, 0);
  await site.ask("DELETE", "/_private/session", asBrowser(site, cookie));
  assert.equal(await isIn(cookie), false);

  const second = (await signIn(site, "teacher")).cookie;
  assert.equal(site.run(["user", "add", "teacher", "--marker", "quiz"], "\n").status, 0);
  assert.equal(await isIn(second), true);
  assert.match(site.run(["user", "list"]).stdout, /^teacher: marker of quiz$/m);
  site.addUser("teacher", "--teacher", "/");
  assert.equal(await isIn(second), false);

  const stream = site.open("GET", `/_private/events/${EXAM}`, { token: tokens.marker }).end();
  const response = await new Promise((resolve) => stream.on("response", resolve));
  assert.equal(site.run(["user", "remove", "marker"]).status, 0);
  await until(() => response.resume().complete);
});

test("guessing is slowed down, and keeps nobody else out", async (t) => {
  const { site } = await school(t);
  const tries = await Promise.all(
    Array.from({ length: 12 }, () => signIn(site, "teacher", "wrong")),
  );
  assert.deepEqual(tries.map(({ status }) => status).sort(), [
    ...Array(5).fill(401),
    ...Array(7).fill(429),
  ]);
  assert.equal((await signIn(site, "marker")).status, 200);
  assert.equal((await signIn(site, "../owner")).status, 401);
});

test("a wrong call of `user` names its mistake", (t) => {
  const site = new Site(t);
  for (const [words, password, message] of [
    [["add", "ta"], PASSWORD, /needs a folder/],
    [["add", "ta", "--marker", "qiuz"], PASSWORD, /"qiuz" is no queue/],
    [["add", "ta", "--marker", "quiz/"], PASSWORD, /"quiz\/" is no queue/],
    [["add", "ta", "--marker", "quiz"], "short", /8 to 1000/],
    [["add", "../ta", "--marker", "quiz"], PASSWORD, /a name has/],
    [["add", "owner", "--marker", "quiz"], PASSWORD, /isn't owner/],
    [["remove", "ta"], "", /no account called "ta"/],
  ]) {
    const { status, stderr } = site.run(["user", ...words], password);
    assert.match(stderr, message);
    assert.equal(status, 2);
  }
  assert.equal(site.run(["user", "list"]).stdout, "");
});
