// A root in a scratch folder, with the real daemon and desk on it, and a client for them.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import https from "node:https";
import os from "node:os";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";

export const BUILD = path.resolve(process.env.GRADERD_BUILD ?? "build-test");
export const PASSWORD = "correct horse";

const PATIENCE = Number(process.env.GRADERD_PATIENCE ?? 180000); // milliseconds, which even a busy machine never needs
const ENVIRONMENT = { ...process.env, ASAN_OPTIONS: "exitcode=99", UBSAN_OPTIONS: "exitcode=99" };

// Resolves to the first value of `look` that is true. One that throws counts as false.
export async function until(look) {
  let last;
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await pause(20)) {
    try {
      const value = await look();
      if (value) {
        return value;
      }
    } catch (error) {
      last = error;
    }
  }
  assert.fail(`gave up waiting for ${look} ${last ?? ""}`);
}

export async function freePort() {
  const server = http.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export class Site {
  root = fs.mkdtempSync(path.join(os.tmpdir(), "graderd-desk-"));
  #processes = new Map();

  // `config` follows the queues quiz, whose plugin reads lines such as "plain 07 A ABcD", omr and vote.
  constructor(test, config = "", plugins = ["quiz", "omr", "vote"]) {
    const queues = plugins.map((name) => `[queue ${name}]\nplugin = ${name}\n`);
    this.write(
      "graderd.ini",
      `[daemon]\nroot = .\nplugin_path = ${BUILD}/tests/plugins\ngrace = 300ms\n${queues.join("")}${config}`,
    );
    test?.after(() => this.close());
  }

  path = (name) => path.join(this.root, name);
  exists = (name) => fs.existsSync(this.path(name));
  read = (name) => fs.readFileSync(this.path(name), "utf8");
  list = (name) => fs.readdirSync(this.path(name), { recursive: true }).sort();

  write(name, contents) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path("arriving"), contents);
    fs.renameSync(this.path("arriving"), this.path(name));
  }

  // Files by their names, into one folder of the inbox.
  drop(folder, files) {
    Object.entries(files).forEach(([name, text]) => this.write(`inbox/${folder}/${name}`, text));
  }

  // Makes a certificate, and returns the config that uses it.
  certify() {
    const request =
      "req -x509 -newkey rsa:2048 -nodes -subj /CN=desk -addext subjectAltName=IP:127.0.0.1";
    const [certificate, key] = ["desk.crt", "desk.key"].map(this.path);
    execFileSync("openssl", [...request.split(" "), "-out", certificate, "-keyout", key], {
      stdio: "pipe",
    });
    return `[desk]\ncertificate = ${certificate}\nprivate_key = ${key}\n`;
  }

  simulate(...words) {
    fs.mkdirSync(path.dirname(this.path(words[2])), { recursive: true });
    execFileSync(`${BUILD}/omr-simulate`, words.map(String), { cwd: this.root, stdio: "pipe" });
  }

  run(words, input = "") {
    const options = { cwd: this.root, input, env: ENVIRONMENT, encoding: "utf8" };
    return spawnSync(`${BUILD}/graderd`, [...words, "-c", "graderd.ini"], options);
  }

  gradeOnce() {
    const { status, stderr } = this.run(["watch", "--once"]);
    assert.ok(status === 0 || status === 1, stderr);
  }

  // Returns its token.
  addUser(name, ...rights) {
    const { status, stdout, stderr } = this.run(["user", "add", name, ...rights], `${PASSWORD}\n`);
    assert.equal(status, 0, stderr);
    return stdout.match(/: (\S+)\n$/)[1];
  }

  async #start(name, words, sign) {
    const options = { cwd: this.root, env: ENVIRONMENT };
    const child = spawn(`${BUILD}/graderd`, [...words, "-c", "graderd.ini"], options);
    child.said = "";
    [child.stdout, child.stderr].forEach((stream) =>
      stream.on("data", (text) => (child.said += text)),
    );
    child.ended = once(child, "exit");
    child.on("exit", (status) => status > 0 && console.error(`${name} ended:\n${child.said}`));
    this.#processes.set(name, child);
    await until(() => sign.test(child.said) || child.exitCode !== null);
    assert.match(child.said, sign);
    Object.assign(this, child.said.match(/ (?<origin>\S+)\/\?token=(?<token>\w+)\n/)?.groups);
  }

  startDaemon = () => this.#start("daemon", ["watch"], /ready/);

  startMachine = () => this.#start("machine", ["work"], /ready/);

  // It comes back at the address that it had.
  startDesk(listen = this.origin ? new URL(this.origin).host : "127.0.0.1:0") {
    return this.#start("desk", ["desk", "--listen", listen], /token=\w+\n/);
  }

  // A desk with a url prints that, so a test of one chooses the port.
  async startBoth(port = 0) {
    await this.#start(
      "daemon",
      ["watch", "--desk", "--listen", `127.0.0.1:${port}`],
      /token=[^]*ready/,
    );
    this.origin = port ? `https://127.0.0.1:${port}` : this.origin;
  }

  pid = (name) => this.#processes.get(name).pid;
  log = (name) => this.#processes.get(name).said;

  // Unless it is killed it must end well, so that a sanitizer's finding fails the test.
  async stop(name, signal = "SIGTERM") {
    const child = this.#processes.get(name);
    this.#processes.delete(name);
    child.kill(signal);
    const [status] = await child.ended;
    assert.ok(signal === "SIGKILL" || (status === 0 && !/Sanitizer/.test(child.said)), child.said);
  }

  async close() {
    const ends = await Promise.allSettled(
      [...this.#processes.keys()].map((name) => this.stop(name)),
    );
    fs.rmSync(this.root, { recursive: true, force: true });
    assert.ifError(ends.find(({ reason }) => reason)?.reason);
  }

  // Starts a request, as the owner unless `token` is another's or null. `options` are node's.
  open(method, address, { token = this.token, headers = {}, ...options } = {}) {
    const { protocol, hostname, port } = new URL(this.origin);
    const all = token ? { Authorization: `Bearer ${token}`, ...headers } : headers;
    const client = protocol === "https:" ? https : http;
    return client.request({
      hostname,
      port,
      method,
      path: address,
      headers: all,
      agent: false,
      ...options,
    });
  }

  // Resolves to {status, headers, text, json}. Of an event stream it has the first part.
  async ask(method, address, { body, ...options } = {}) {
    const request = this.open(method, address, options);
    request.end(body?.constructor === Object ? JSON.stringify(body) : body);
    const [response] = await once(request, "response");
    request.on("error", () => {}); // after a refusal the rest of the body may find nobody
    const type = response.headers["content-type"];
    const parts = [];
    for await (const part of response) {
      parts.push(part);
      if (type === "text/event-stream") {
        break;
      }
    }
    const text = Buffer.concat(parts).toString();
    const json = type === "application/json" && text ? JSON.parse(text) : undefined;
    return { status: response.statusCode, headers: response.headers, text, json };
  }

  // One of the pages' own routes, which must succeed. With a body it is a POST.
  async call(route, body, options) {
    const { status, json } = await this.ask(body ? "POST" : "GET", `/_private/${route}`, {
      body,
      ...options,
    });
    assert.equal(status, 200, JSON.stringify(json));
    return json;
  }

  // The gradebook, as {student: score}.
  scores(folder) {
    const rows = this.read(`outbox/${folder}/gradebook.csv`).trim().split("\n").slice(1);
    return Object.fromEntries(
      rows.map((row) => row.split(",")).map((cells) => [cells[0], cells[3]]),
    );
  }
}

// An exam for the queue quiz: a choice worth 1 and an essay worth 10, with students from 1001 on.
export function essayExam(count) {
  const students = Array.from({ length: count }, (_, place) => 1001 + place);
  return {
    "key.csv": "question,kind,answer,points\n1,choice,A,1\n2,written,,10\n",
    "roster.csv": `student,name\n${students.map((number) => `${number},Student ${number}\n`).join("")}`,
    ...Object.fromEntries(students.map((number) => [`s${number}`, `plain ${number} A A\n`])),
  };
}
