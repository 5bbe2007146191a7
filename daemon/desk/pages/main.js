// Signs a person in, and shows the screen that the address names.
import { button, byId, fill, make, paragraph, section } from "../../grading/outputs/pages/page.js";
import { examScreen, markerScreen } from "./exam-screen.js";
import { folderScreen } from "./files.js";
import { homeScreen } from "./home.js";
import { field, form, input, link, sentence, showTrouble } from "./parts.js";
import { Refusal, get, post, session, signOut } from "./server.js";

let current = null; // {folder, leaving, screen}

function signInScreen() {
  const name = input({ required: true, autocomplete: "username", autocapitalize: "none" });
  const password = input({ required: true, type: "password", autocomplete: "current-password" });
  const signIn = async () => {
    Object.assign(
      session,
      await post("session", "", { name: name.value, password: password.value }),
    );
    history.replaceState(null, "", `/${location.hash}`);
    await show();
  };
  return section(
    "sign-in",
    null,
    make("h1", {}, "Sign in"),
    location.search === "?stale" &&
      paragraph("notice", "That link has expired, or was used before."),
    form("Sign in", [field("Name", name), field("Password", password)], signIn),
    paragraph("faint", "With no account, open the link that graderd printed when it started."),
  );
}

function showBar(folder, { queues, exams }) {
  const mayOpen = (path) =>
    exams.some((exam) => exam.folder === path) ||
    queues.some((queue) => queue.folders.includes(path));
  const crumb = (name, place, names) => {
    const path = names.slice(0, place + 1).join("/");
    return ["›", path !== folder && mayOpen(path) ? link(name, { folder: path }) : name].map(
      (part) => make("span", {}, part),
    );
  };
  const leave = async () => {
    await signOut();
    dispatchEvent(new Event("signedout"));
  };
  fill(byId("trail"), link("graderd", {}), folder && folder.split("/").map(crumb));
  fill(byId("account"), session.name && [session.name, " ", button("Sign out", leave)]);
}

function screenFor(folder, overview, signal) {
  const exam = overview.exams.find((each) => each.folder === folder);
  if (!folder) {
    return homeScreen(overview, signal);
  }
  if (exam) {
    return (exam.role === "teacher" ? examScreen : markerScreen)(folder, signal);
  }
  return folderScreen(folder, signal);
}

async function show() {
  const place = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const folder = place.folder ?? "";
  if (session.name && current?.screen && current.folder === folder) {
    current.screen.go?.(place);
    return;
  }
  current?.leaving.abort();
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  const own = (current = { folder, leaving: new AbortController() });
  const { signal } = own.leaving;
  showTrouble();
  showBar(folder, { queues: [], exams: [] });
  if (!session.name) {
    document.title = "Sign in · graderd";
    fill(byId("screen"), signInScreen()).querySelector("input").focus();
    return;
  }
  try {
    const overview = await get("overview");
    const screen = !signal.aborted && (await screenFor(folder, overview, signal));
    if (!signal.aborted) {
      own.screen = screen;
      showBar(folder, overview);
      fill(byId("screen"), screen.element);
      await show();
      document.title = `${document.querySelector("h1").textContent} · graderd`;
    }
  } catch (error) {
    if (!(error instanceof Refusal)) {
      throw error;
    }
    if (!signal.aborted) {
      const words = [paragraph("notice", sentence(error.message)), button("Try again", show)];
      fill(byId("screen"), section("failure", "This can't be shown", words));
    }
  }
}

addEventListener("hashchange", show);
addEventListener("signedout", () => {
  session.name = null;
  show();
});
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal) {
    event.preventDefault();
    showTrouble(session.name && event.reason.message);
  }
});
// A file that misses its target would otherwise replace the page.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => event.preventDefault());
}
Object.assign(session, await get("session"));
await show();
