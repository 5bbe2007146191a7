// The first screen shows the other machines as they come and go.
import { spawn } from "node:child_process";
import test from "node:test";
import { Browser, PHONE, needs } from "./browser.js";
import { Site, freePort } from "./site.js";

test("machines come and go", needs("chrome"), async (t) => {
  const port = await freePort();
  const site = new Site(t, `[remote]\nurl = nats://127.0.0.1:${port}\n`, ["vote"]);
  const words = ["-js", "-sd", site.root, "-a", "127.0.0.1", "-p", port];
  const broker = spawn("/usr/sbin/nats-server", words, { stdio: "ignore" });
  t.after(() => broker.kill("SIGKILL"));
  await site.startBoth();
  const browser = await Browser.start(t);
  const desk = await browser.window(`${site.origin}/?token=${site.token}`, { size: PHONE });
  await desk.sees("None takes tasks now", "#machines");
  await site.startMachine();
  await desk.sees(/0 of \d+[^]*vote /, "#machines");
  await desk.inspect("machines");
  await site.stop("machine");
  await desk.sees("None takes tasks now", "#machines");
  browser.expectQuiet();
});
