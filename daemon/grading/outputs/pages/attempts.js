// One student's attempts, each with its source and its tests.
import { dotted, figure, fill, make, paragraph, span, table } from "./page.js";

export const verdictOf = ({ verdict, share }) =>
  span(verdict === "accepted" ? "good" : share > 0 ? "warning" : "bad", verdict ?? "not judged");

export const timeOf = ({ time }) =>
  new Date(time * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

function listingOf({ name, text }) {
  const lines = text?.replace(/\n$/, "").split("\n");
  return [
    make("h4", {}, name),
    lines
      ? make(
          "pre",
          { className: "source", tabIndex: 0 },
          lines.map((line) => make("code", {}, `${line}\n`)),
        )
      : paragraph("faint", "It is too long to show, or no text."),
  ];
}

function findingsOf({ language, limits, compiler, tests = [], sources = [] }) {
  const columns = [
    ["Test", (test) => test.name, "name"],
    ["Verdict", (test) => [verdictOf(test), test.details && make("pre", {}, test.details)]],
    ["Seconds", (test) => (test.microseconds / 1e6).toFixed(3), "number"],
    ["MB", (test) => (test.bytes / 2 ** 20).toFixed(1), "number minor"],
  ];
  return [
    language && paragraph("faint", dotted(language, limits)),
    compiler && [make("h4", {}, "The compiler said"), make("pre", {}, compiler)],
    tests.length > 0 && table(columns, tests),
    sources.map(listingOf),
  ];
}

// A file has the details in it, while there is room. The desk has their address.
async function detailsOf({ details, address }) {
  const response = address && (await fetch(address).catch(() => null));
  const text = response?.ok ? await response.text() : details;
  return text
    ? findingsOf(JSON.parse(text))
    : paragraph(
        "faint",
        "Its source and tests aren't here. Its result is in its student's folder.",
      );
}

// `opened` is the set of the sources that are unfolded. `actions` gives an attempt's buttons.
export function attemptList(attempts, opened, actions) {
  const item = (attempt) => {
    const { source, problem, points, standing, isLate, refusal } = attempt;
    const body = make("div", {});
    const fold = make(
      "details",
      { className: "attempt", open: opened.has(source) },
      make(
        "summary",
        { "data-key": source },
        make("strong", {}, verdictOf(attempt)),
        " ",
        dotted(problem, points !== null && `${figure(points)} earned`, isLate && "late"),
        " ",
        attempt.verdict && standing && span("tag", standing),
        span("faint whence", dotted(source, timeOf(attempt))),
      ),
      refusal && paragraph("notice", refusal),
      actions?.(attempt),
      body,
    );
    fold.ontoggle = async () => {
      opened[fold.open ? "add" : "delete"](source);
      fill(body, fold.open && (await detailsOf(attempt)));
    };
    return fold;
  };
  return attempts.length > 0
    ? attempts.toReversed().map(item)
    : paragraph("faint", "Nothing has been handed in.");
}
