// The routes for scripts, and what guards every request.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { Site, until } from "./site.js";

const VOTE = "5\nDRRDD\n";

async function started(t, config) {
  const site = new Site(t, config);
  await site.startBoth();
  return site;
}

const resultOf = (site, address) =>
  until(async () => {
    const answer = await site.ask("GET", address);
    return answer.status === 200 && answer;
  });

test("a script puts a file, and gets its own result even under a name that is taken", async (t) => {
  const site = await started(t);
  const put = (body) => site.ask("PUT", "/inbox/vote/a%20b+%C3%A9.txt", { body });
  const answers = await Promise.all(["1\nD\n", "1\nR\n", "1\nD\n", "1\nR\n"].map(put));
  assert.deepEqual(
    answers.map(({ json }) => json.path).sort(),
    ["", "~2", "~3", "~4"].map((copy) => `vote/a b+é${copy}.txt`),
  );
  const results = await Promise.all(answers.map(({ headers }) => resultOf(site, headers.location)));
  assert.deepEqual(
    results.map(({ text }) => text),
    ["D\n", "R\n", "D\n", "R\n"],
  );
  assert.deepEqual(site.list("inbox/vote"), []);
});

test("nothing from the outbox is served as a page", async (t) => {
  const site = await started(t);
  site.write("outbox/vote/x.html", "<script>alert(1)</script>");
  const { headers } = await site.ask("GET", "/outbox/vote/x.html");
  assert.equal(headers["content-type"], "application/octet-stream");
  assert.match(headers["content-disposition"], /^attachment/);
  assert.equal(headers["x-content-type-options"], "nosniff");
  assert.match(
    (await site.ask("GET", "/")).headers["content-security-policy"],
    /default-src 'none'; script-src 'self';/,
  );
  for (const address of [
    "/outbox/vote",
    "/outbox/vote/none",
    "/_private/pages/desk/pages/index.html",
  ]) {
    assert.equal((await site.ask("GET", address)).status, 404, address);
  }
});

test("a half-finished upload never reaches the inbox, whoever breaks off", async (t) => {
  const site = new Site(t);
  await site.startDaemon();
  await site.startDesk();
  const isWriting = () =>
    fs
      .readdirSync(`/proc/${site.pid("desk")}/fd`)
      .some((fd) => /inbox\/vote\/./.test(fs.readlinkSync(`/proc/${site.pid("desk")}/fd/${fd}`)));
  for (const breakOff of [
    (request) => request.destroy(),
    () => site.stop("desk", "SIGKILL").then(() => site.startDesk()),
  ]) {
    const request = site.open("PUT", "/inbox/vote/half.txt", {
      headers: { "Content-Length": 100 },
    });
    request.on("error", () => {}).write(VOTE);
    await until(isWriting);
    assert.deepEqual(site.list("inbox/vote"), []);
    await breakOff(request);
    await until(() => !isWriting());
  }
  await resultOf(
    site,
    (await site.ask("PUT", "/inbox/vote/whole.txt", { body: VOTE })).headers.location,
  );
  assert.deepEqual(site.list("outbox/vote"), ["whole.txt.out"]);
  assert.deepEqual(site.list("inbox/vote"), []);
});

test("what can't be taken is refused with its cause", async (t) => {
  const site = await started(t, "[desk]\nmax_upload = 1K\n");
  const chunked = { "Transfer-Encoding": "chunked" };
  for (const [method, address, options, status, cause] of [
    ["PUT", "/inbox/vote/big", { body: "x".repeat(1025) }, 413, /at most 1K/],
    ["PUT", "/inbox/vote/big", { body: "x".repeat(1025), headers: chunked }, 413, /at most 1K/],
    ["PUT", "/inbox/vote/a.tmp", { body: VOTE }, 400, /temporary/],
    ["PUT", "/inbox/vote/.a", { body: VOTE }, 400, /dot/],
    ["PUT", "/inbox/vote", { body: VOTE }, 400, /is a folder/],
    ["PUT", `/inbox/vote/${"n".repeat(256)}`, { body: VOTE }, 400, /255 bytes/],
    ["PUT", "/inbox/quiz/e/corrections-desk-1.csv", { body: VOTE }, 400, /desk's own/],
    ["POST", "/_private/session", { body: "[" }, 400, /JSON/],
    ["POST", "/_private/session", { headers: { "Content-Length": 2 << 20 } }, 413, /at most 1M/],
    ["DELETE", "/outbox/vote/a", {}, 405, /no DELETE/],
    ["GET", "/_private/report/quiz/none", {}, 404, /no exam/],
    ["GET", "/", { headers: { Host: "rebound.example" } }, 403, /that name/],
    [
      "PUT",
      "/inbox/vote/a",
      { body: VOTE, headers: { Origin: "http://127.0.0.1:1" } },
      403,
      /another site/,
    ],
    ["PUT", "/inbox/vote/a", { body: VOTE, headers: { Origin: "null" } }, 403, /another site/],
  ]) {
    const answer = await site.ask(method, address, options);
    assert.match(answer.json.error, cause);
    assert.equal(answer.status, status, address);
  }
  const { headers } = await site.ask("GET", `/?token=${site.token}`, { token: null });
  const unsaid = {
    token: null,
    body: VOTE,
    headers: { Cookie: headers["set-cookie"][0].split(";")[0] },
  };
  assert.match((await site.ask("PUT", "/inbox/vote/a", unsaid)).json.error, /Origin/);
  assert.deepEqual([...site.list("inbox/vote"), ...site.list("done")], []);
});

test("a desk that can't start says why, and so does its daemon", async (t) => {
  for (const [config, words, cause] of [
    ["", ["desk", "--listen", "0.0.0.0:0"], /needs TLS/],
    ["", ["watch", "--desk", "--listen", "0.0.0.0:0"], /needs TLS/],
    ["", ["desk", "--listen", "8780"], /isn't HOST:PORT/],
    ["", ["watch", "--listen", "127.0.0.1:0"], /needs --desk/],
    ["[desk]\ncertificate = a\n", ["desk"], /both certificate and private_key/],
    [
      "[desk]\ncertificate = graderd.ini\nprivate_key = graderd.ini\nlisten = 127.0.0.1:0\n",
      ["desk"],
      /in PEM/,
    ],
    ["[desk]\nproxy = 127.0.0.1\n", ["desk"], /needs the url/],
    ["[desk]\nproxy = 127.0.0.1\nurl = http://grades.example\n", ["desk"], /isn't such as https/],
    ["[desk]\nlistn = 127.0.0.1:0\n", ["desk"], /listen/],
  ]) {
    const { status, stderr } = new Site(t, config).run(words);
    assert.match(stderr, cause);
    assert.equal(status, 2);
  }
  const site = await started(t);
  assert.match(site.run(["desk", "--listen", "127.0.0.1:0"]).stderr, /another desk/);
  assert.match(new Site(t).run(["desk", "--listen", new URL(site.origin).host]).stderr, /in use/);
});

test("with its own certificate it speaks TLS", async (t) => {
  const site = new Site(t);
  site.write("graderd.ini", site.read("graderd.ini") + site.certify());
  await site.startDesk();
  const { headers } = await site.ask("GET", `/?token=${site.token}`, {
    ca: site.read("desk.crt"),
    token: null,
  });
  assert.match(site.origin, /^https:/);
  assert.match(headers["set-cookie"][0], /^__Host-.*; Secure$/);
});

test("behind a proxy it takes only that, and a phone's link works once", async (t) => {
  const port = new URL((await started(t)).origin).port; // which is therefore ours on all of loopback
  const site = new Site(t, "[desk]\nproxy = 127.0.0.1\nurl = https://grades.example/\n");
  await site.startDesk(`127.0.0.2:${port}`);
  assert.equal(site.origin, "https://grades.example");
  site.origin = `http://127.0.0.2:${port}`;
  const through = {
    localAddress: "127.0.0.1",
    headers: { Host: "grades.example", Origin: "https://grades.example" },
  };
  assert.match(
    (await site.ask("GET", "/", { ...through, localAddress: "127.0.0.3" })).json.error,
    /proxy/,
  );

  const { link, rows } = await site.call("phone", { place: "folder=omr/quiz&tab=scans" }, through);
  assert.match(link, /^https:\/\/grades.example\/\?token=\w+#folder=omr\/quiz&tab=scans$/);
  assert.match(rows[0], /^11111110.*01111111$/);
  const ticket = new URL(link).searchParams.get("token");
  assert.equal(
    (await site.ask("GET", "/_private/overview", { ...through, token: ticket })).status,
    401,
  );
  const follow = async () =>
    (await site.ask("GET", `/?token=${ticket}`, { ...through, token: null })).headers;
  assert.match((await follow())["set-cookie"][0], /Secure/);
  assert.equal((await follow()).location, "/?stale");
});
