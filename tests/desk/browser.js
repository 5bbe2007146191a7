// Chromium or Firefox, driven as a person would. A console error or an outside request fails the test.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { setTimeout as pause } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { until } from "./site.js";

export const DESKTOP = { width: 1280, height: 900 };
export const PHONE = { width: 390, height: 800, isMobile: true, hasTouch: true };

const PROGRAMS = { chrome: ["chromium"], firefox: ["firefox-esr", "firefox"] };
const CONTROLS = "button, a, summary";

const find = (name) =>
  spawnSync("sh", ["-c", 'command -v "$0"', name], { encoding: "utf8" }).stdout.trim();
const programOf = (kind) => PROGRAMS[kind].map(find).find(Boolean);

// The options of a test that needs this browser.
export const needs = (kind) => ({
  skip: !programOf(kind) && `${PROGRAMS[kind][0]} isn't on the PATH`,
});

function launch(kind) {
  const chromium = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ...(process.getuid() === 0 ? ["--no-sandbox"] : []), // its sandbox refuses to run as root
  ];
  return puppeteer.launch({
    browser: kind,
    executablePath: programOf(kind),
    acceptInsecureCerts: true,
    timeout: 0,
    protocolTimeout: 300000,
    args: kind === "chrome" ? chromium : [],
    extraPrefsFirefox: {
      "network.dns.disabled": true,
      "network.connectivity-service.enabled": false,
    },
  });
}

// What a screen reader or a narrow screen would stumble on. It runs in the page.
function findFlaws() {
  const nameOf = (control) =>
    control.ariaLabel ||
    control.labels?.[0]?.textContent ||
    control.textContent ||
    control.querySelector("img")?.alt;
  const controls = [
    ...document.querySelectorAll("a, button, input, select, textarea, progress:not([aria-hidden])"),
  ];
  return [
    ...controls.filter((control) => control.checkVisibility() && !nameOf(control)?.trim()),
    ...[...document.images].filter(
      (image) => !image.alt || (image.complete && image.naturalWidth === 0),
    ),
    ...(document.documentElement.scrollWidth > document.documentElement.clientWidth
      ? [document.head]
      : []),
  ].map((element) =>
    element === document.head ? "the page is wider than its window" : element.outerHTML,
  );
}

class Window {
  #size;

  constructor(page, size) {
    this.page = page;
    this.#size = size;
  }

  open = (address) => this.page.goto(address, { timeout: 0 });
  reload = () => this.page.reload({ timeout: 0 });
  value = (look, ...values) => this.page.evaluate(look, ...values);
  text = (selector = "body") =>
    this.value((own) => document.querySelector(own)?.innerText ?? "", selector);
  type = (text) => this.page.keyboard.type(text);

  // Waits until the text is shown.
  async sees(expected, selector = "body") {
    await until(async () => {
      const text = await this.text(selector);
      assert.ok(
        expected.test?.(text) ?? text.includes(expected),
        `no "${expected}" in ${selector}:\n${text || (await this.text())}`,
      );
      return true;
    });
  }

  // Such as "Control+s".
  async press(keys) {
    const [key, ...modifiers] = keys.split("+").reverse();
    await Promise.all(modifiers.map((each) => this.page.keyboard.down(each)));
    await this.page.keyboard.press(key);
    await Promise.all(modifiers.map((each) => this.page.keyboard.up(each)));
  }

  // The first that can be used and whose name starts so, in any dialog that is open.
  #find(label, selector) {
    const look = (wanted, own) =>
      [...(document.querySelector("dialog[open]") ?? document).querySelectorAll(own)].find(
        (each) => {
          const names = [each.ariaLabel, each.labels?.[0]?.innerText, each.innerText];
          const isUsable = each.type === "file" || (each.checkVisibility() && !each.disabled);
          return isUsable && names.some((name) => name?.trim().startsWith(wanted));
        },
      );
    return until(async () => {
      const found = (await this.page.evaluateHandle(look, label, selector)).asElement();
      assert.ok(found, `nothing is called "${label}" in:\n${await this.text()}`);
      return found;
    });
  }

  // A page that is live may draw the control again between the look and the click.
  click(label, options) {
    return until(async () => {
      const control = await this.#find(label, CONTROLS);
      await control.evaluate((own) => own.scrollIntoView({ block: "nearest" }));
      await (this.#size.hasTouch && !options ? control.tap() : control.click(options));
      return true;
    });
  }

  // Reaches a control with the Tab key alone.
  async tabTo(label) {
    const selector = `${CONTROLS}, input:not([type=file]), select`;
    await this.#find(label, selector);
    for (let presses = 0; presses < 400; presses++) {
      if (
        await (await this.#find(label, selector)).evaluate((own) => own === document.activeElement)
      ) {
        return;
      }
      await this.press("Tab");
    }
    assert.fail(`the Tab key doesn't reach "${label}"`);
  }

  async fill(label, text) {
    await (await this.#find(label, "input")).evaluate((own) => (own.focus(), own.select()));
    await (text === "" ? this.press("Backspace") : this.type(text));
  }

  choose = async (label, value) => (await this.#find(label, "select")).select(value);
  upload = async (label, ...files) =>
    (await this.#find(label, "input[type=file]")).uploadFile(...files);

  // Checks the screen. If GRADERD_SCREENSHOTS names a folder, it leaves a picture there.
  async inspect(name) {
    await until(() => this.value(() => [...document.images].every((image) => image.complete)));
    assert.deepEqual(await this.value(findFlaws), [], name);
    if (process.env.GRADERD_SCREENSHOTS) {
      await pause(100);
      const fullPage = !(await this.value(() => document.querySelector("dialog[open]") !== null));
      await this.page.screenshot({
        path: `${process.env.GRADERD_SCREENSHOTS}/${name}-${this.#size.width}.png`,
        fullPage,
      });
    }
  }
}

export class Browser {
  #browser;
  #complaints = [];
  #allowed = [];

  static async start(test, kind = "chrome") {
    const made = new Browser();
    made.#browser = await launch(kind);
    test.after(() => made.#browser.close());
    return made;
  }

  // For what a browser logs of a request that the test has made fail.
  allow = (pattern) => this.#allowed.push(pattern);

  expectQuiet() {
    assert.deepEqual(
      this.#complaints.filter((text) => !this.#allowed.some((pattern) => pattern.test(text))),
      [],
    );
  }

  // A window that `isApart` shares no cookies, and stays in view beside the others.
  async window(address, { size = DESKTOP, isApart = false } = {}) {
    const page = await (
      isApart ? await this.#browser.createBrowserContext() : this.#browser
    ).newPage();
    const complain = (text) => this.#complaints.push(text);
    page.on(
      "console",
      (message) => ["error", "warn"].includes(message.type()) && complain(message.text()),
    );
    page.on("pageerror", (error) => complain(error.stack ?? String(error)));
    page.on(
      "request",
      (request) =>
        /^(https?:\/\/127\.0\.0\.1:|file:|data:|blob:)/.test(request.url()) ||
        complain(request.url()),
    );
    await page.setViewport(size);
    const made = new Window(page, size);
    await made.open(address);
    return made;
  }
}
