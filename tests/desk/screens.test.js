// The desk's other screens: signing in, marking, live review, mending a form, other queues, trouble.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Browser, PHONE, needs } from "./browser.js";
import { PASSWORD, Site, essayExam, freePort, until } from "./site.js";

const CHROME = needs("chrome");
const REFUSED = /status of 4\d\d/;

async function start(t, prepare) {
  const browser = await Browser.start(t);
  const site = new Site(t);
  prepare(site);
  site.gradeOnce();
  await site.startDaemon();
  await site.startDesk();
  const open = (place, options) =>
    browser.window(`${site.origin}/?token=${site.token}#${place}`, { isApart: true, ...options });
  return { site, browser, open };
}

async function signIn(window, name, password = PASSWORD) {
  await window.fill("Name", name);
  await window.fill("Password", password);
  await window.press("Enter");
}

async function addItem(window, text, points) {
  await window.tabTo("Add a rubric item");
  await window.press("Enter");
  await window.type(text);
  await window.press("Tab");
  await window.type(`${points}\n`);
  await window.sees(text, ".rubric");
  await until(async () => (await window.text(".item-editor")) === "");
}

test("two markers mark by keyboard and by touch, and see no names", CHROME, async (t) => {
  const { site, browser, open } = await start(t, (own) =>
    own.simulate("final", 1, "inbox/omr/final", "--students", 3, "--dpi", 150),
  );
  ["ta1", "ta2"].forEach((name) => site.addUser(name, "--marker", "omr"));
  const first = await browser.window(`${site.origin}/?token=wrong`, { isApart: true });
  browser.allow(REFUSED);
  await first.sees("That link has expired");
  await signIn(first, "ta1", "wrong");
  await first.sees("The name or the password is wrong");
  await first.inspect("sign-in");
  await signIn(first, "ta1");
  await first.sees("Mark 21 answers");
  await first.inspect("home-marker");
  await first.tabTo("Mark 21");
  await first.press("Enter");
  await first.sees("answer 1 of 3");
  await first.inspect("marking-empty");

  const second = await browser.window(`${site.origin}/#folder=omr/final`, {
    isApart: true,
    size: PHONE,
  });
  await signIn(second, "ta2");
  await second.sees("answer 2 of 3");
  await addItem(first, "No units", -1);
  await addItem(first, "<b>Wrong sign</b>", "-2,5");
  await first.type("12c");
  await first.type("Check the sign");
  await first.sees("6.5 of 10");
  await first.inspect("marking");
  await first.press("Enter");
  await first.sees("answer 3 of 3");

  await second.sees("1 of 3", ".progress");
  await second.click("−1");
  await second.inspect("marking");
  await second.click("Save and next");
  await second.sees("left for you");
  await first.type("p11\n");
  await first.sees("11 is outside its range");
  await first.inspect("marking-failing");
  await first.fill("Points", "4");
  await first.press("Enter");
  await first.sees("3 of 3", ".progress");
  await first.click("The answers that are marked");
  await first.sees("by ta2", "#marked");
  await first.inspect("marking-done");
  assert.doesNotMatch((await first.text()) + (await second.text()), /2041|Student|scans-/);
  const essays = () =>
    site
      .read("outbox/omr/final/gradebook.csv")
      .trim()
      .split("\n")
      .slice(1)
      .map((row) => row.split(",").at(-7));
  await until(() => essays().sort().join() === "4,6.5,9");

  const picture = await second.value(
    () =>
      performance.getEntriesByType("resource").find(({ name }) => name.includes("picture=")).name,
  );
  const stranger = site.addUser("stranger", "--teacher", "omr/other");
  assert.equal(
    (await site.ask("GET", picture.slice(site.origin.length), { token: stranger })).status,
    403,
  );

  const teacher = await open("folder=omr/final&tab=students");
  await teacher.click("Student 01");
  await teacher.inspect("sheet-paper");
  await teacher.value(() => document.querySelector(".written a").click());
  await teacher.sees("Marked:");
  await teacher.click("Key");
  await teacher.sees("Version B");
  await teacher.inspect("key-versions");
  const keys = async () => (await site.call("report/omr/final")).keys;
  const before = await keys();
  await teacher.click("Save the key");
  await teacher.sees("✓ key");
  await until(
    async () =>
      (await site.call("history/omr/final")).documents.filter(({ kind }) => kind === "key")
        .length === 2,
  );
  assert.deepEqual(await keys(), before);
  browser.expectQuiet();
});

test("a decision shows in every window, and can be taken back", CHROME, async (t) => {
  const { site, browser, open } = await start(t, (own) =>
    own.drop("quiz/e", { "key.txt": "ABCD\n", one: "plain 1 A bcaD\n", two: "plain 2 A AbCD\n" }),
  );
  const reviewer = await open("folder=quiz/e&tab=review");
  const watcher = await open("folder=quiz/e&tab=students", { size: PHONE });
  const rival = await open("folder=quiz/e&tab=review");
  await Promise.all([
    reviewer.sees("Question 1"),
    rival.sees("Question 1"),
    watcher.sees(/1\s+1\s+doubtful/),
  ]);
  await reviewer.type("a");
  await watcher.sees(/1\s+2\s+doubtful mark: q2 q3/);
  await rival.sees("✓ settled", "#queue");
  assert.match(await rival.text("#case h3"), /^Question 1/);
  await reviewer.press("Control+z");
  await watcher.sees(/1\s+1\s+doubtful mark: q1/);
  await reviewer.sees("0 of 4 settled");
  await reviewer.tabTo("Accept the whole sheet");
  await reviewer.press("Enter");
  await reviewer.sees("3 of 4 settled");
  await until(() => site.read("outbox/quiz/e/gradebook.csv").includes("\n1,,A,1,4,25,,"));

  await site.stop("daemon");
  await reviewer.sees("The daemon isn't running");
  await site.stop("desk");
  browser.allow(/net::ERR_/);
  await reviewer.type("c");
  await reviewer.sees("Not saved: the desk can't be reached");
  await reviewer.sees("Trying again");
  await reviewer.inspect("review-failing");
  await site.startDesk();
  await reviewer.sees("The daemon isn't running");
  await reviewer.value(() => document.querySelector("#case").scrollIntoView());
  await reviewer.type("c");
  await watcher.sees(/2\s+3\s*$/);
  await reviewer.sees("Nothing is left");
  await reviewer.inspect("review-done");
  browser.expectQuiet();
});

test("an earlier key and the settings come back as they were", CHROME, async (t) => {
  const { site, browser, open } = await start(t, (own) =>
    own.drop("quiz/e", { ...essayExam(1), "exam.ini": "word-score = Punkte\n" }),
  );
  const window = await open("folder=quiz/e&tab=key");
  await window.click("B for question 1");
  await window.click("Save the key");
  await window.sees("moved 1 score");
  await window.click("History");
  await window.click("Use again: key.csv");
  await until(() => site.scores("quiz/e")[1001] === "1");
  for (const title of ['Quiz #3; "final"', 'It\'s <b>#1</b> ; "so"']) {
    await window.click("Start");
    await window.click("Settings");
    await window.fill("Title", title);
    await window.press("Enter");
    await window.sees(title.replace(/"(.*)"/, "“$1”"), "h1");
  }
  assert.match((await site.call("report/quiz/e")).settings, /word-score = Punkte/);
  browser.expectQuiet();
});

test("any queue takes files, by drag too, and says why one waits", CHROME, async (t) => {
  const { site, browser, open } = await start(t, () => {});
  const window = await open("folder=vote");
  await window.sees("There is none yet");
  await window.inspect("queue-empty");
  const drag = (name, text) =>
    window.value(
      (own, contents) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([contents], own));
        document
          .querySelector(".drop-zone")
          .dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      name,
      text,
    );
  await drag("<i>poll.txt", "5\nDRRDD\n");
  await drag("typo.txt", "5\nDRXDD\n");
  await window.sees(/<i>poll.txt\s+D\s+Download the answer/, ".uploads");
  await window.sees(/typo.txt\s+refused\s+Line 2: /, "#held");
  await site.stop("daemon");
  await drag("late.txt", "1\nR\n");
  browser.allow(REFUSED);
  await drag("notes.tmp", "1\nR\n");
  await window.sees("It waits, since the daemon isn't running");
  await window.sees("Not uploaded: notes.tmp");
  await window.sees(/late.txt\s+waiting/, "#held");
  await window.inspect("queue");
  await site.startDaemon();
  await window.sees(/late.txt\s+R\s/, ".uploads");
  await window.open(`${site.origin}/#folder=quiz/.x`);
  await window.sees("This can't be shown");
  await window.inspect("failure");
  browser.expectQuiet();
});

test("a phone takes sheet after sheet, by a QR code from the desk", CHROME, async (t) => {
  const browser = await Browser.start(t);
  const site = new Site(t);
  site.simulate("own-photo", 1, "image.jpg");
  site.drop("omr/e", { "key.txt": "ABCDE\n" });
  await site.startBoth();
  const address = `${site.origin}/?token=${site.token}#folder=omr/e&tab=scans`;
  const desktop = await browser.window(address);
  await desktop.click("Use a phone's camera");
  await desktop.sees("a phone can't reach it");
  await desktop.inspect("phone-failing");
  const phone = await browser.window(address, { isApart: true, size: PHONE });
  await phone.upload("Take a photo", site.path("image.jpg"));
  await phone.sees(/photo-\d+-\d+\.jpg\s+.* of 5/, ".uploads");
  await phone.upload("Take a photo", site.path("image.jpg"));
  await phone.sees("scanned before, and counted once");
  await phone.inspect("camera");

  const secure = new Site(t, `${site.certify()}url = https://grades.example\n`);
  secure.drop("omr/e", { "key.txt": "A\n" });
  await secure.startBoth(await freePort());
  await desktop.open(`${secure.origin}/?token=${secure.token}#folder=omr/e&tab=scans`);
  await desktop.click("Use a phone's camera");
  await desktop.sees("It signs in as you");
  await desktop.inspect("phone-code");
  const link = (await desktop.text("dialog .name")).replace(
    "https://grades.example",
    secure.origin,
  );
  await phone.open(link);
  await phone.sees("Take a photo");
  browser.expectQuiet();
});
