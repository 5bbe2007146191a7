// Lays out the statistics of the class and of its questions.
import {
  counted,
  data,
  dotted,
  figure,
  make,
  paragraph,
  present,
  questionName,
  section,
  span,
  table,
} from "./page.js";

const WEAK_CORRELATION = 0.1; // below it, a question hardly tells strong students from weak ones

const coefficient = (value) => (value === null ? "–" : value.toFixed(2).replace("-", "−"));

function sized(element, property, share) {
  element.style.setProperty(property, `${100 * share}%`);
  return element;
}

function histogram({ start, step, counts }) {
  const most = Math.max(...counts);
  const from = (index) => figure(start + index * step);
  const bin = (count, index) =>
    span(
      "bin",
      sized(span("bar", count > 0 && most < 1000 && span("", count)), "height", count / most),
      (counts.length <= 13 || index % 2 === 0) && span("tick", from(index)),
    );
  const bars = make("div", { className: `histogram ${step > 1 ? "ranges" : ""}` }, counts.map(bin));
  bars.setAttribute("role", "img");
  bars.setAttribute(
    "aria-label",
    present(
      counts.map(
        (count, index) =>
          count > 0 &&
          `${counted(count, "student")} from ${from(index)} to under ${from(index + 1)}`,
      ),
    ).join(", "),
  );
  return make(
    "figure",
    { className: "chart" },
    bars,
    make(
      "figcaption",
      {},
      "Students by score",
      most >= 1000 && `; the tallest bar is ${counted(most, "student")}`,
    ),
  );
}

function scores(summary) {
  const tile = (name, value) => make("div", {}, make("dt", {}, name), make("dd", {}, value));
  return section(
    "scores",
    summary.max > 0 ? `Scores, out of ${figure(summary.max)}` : "Scores",
    make(
      "div",
      { className: "overview" },
      make(
        "dl",
        { className: "tiles" },
        tile("Mean", figure(summary.mean, 1)),
        tile("Median", figure(summary.median, 1)),
        tile("Std. deviation", figure(summary.deviation, 1)),
        tile("Students", summary.count.toLocaleString("en")),
        tile("Range", `${figure(summary.lowest, 1)} to ${figure(summary.highest, 1)}`),
        tile("Reliability (KR-20)", coefficient(summary.kr20)),
      ),
      histogram(data.histogram),
    ),
  );
}

function difficulty(item) {
  return item.difficulty === null
    ? "–"
    : [
        `${Math.round(100 * item.difficulty)}%`,
        span("meter", sized(span(""), "width", item.difficulty)),
      ];
}

function correlation({ pointBiserial }) {
  const isWeak = pointBiserial !== null && pointBiserial < WEAK_CORRELATION;
  return span(isWeak ? "bad" : "", coefficient(pointBiserial));
}

function choices(item) {
  const all = present([
    item.choices,
    item.blank > 0 && { label: "blank", count: item.blank },
    item.several > 0 && { label: "several", count: item.several },
  ]);
  const total = all.reduce((sum, choice) => sum + choice.count, 0);
  return span(
    "choices",
    all.map(({ label, count, earns }) =>
      sized(
        span(
          earns ? "choice earns" : count > 0 ? "choice" : "choice faint",
          `${label} ${count}`,
          earns && " ✓",
        ),
        "--share",
        count / (total || 1),
      ),
    ),
  );
}

function version({ name, title, summary, items }) {
  return [
    (name || data.versions.length > 1) && [
      make("h3", {}, title ?? (name ? `Version ${name}` : "Other versions")),
      paragraph(
        "faint",
        dotted(
          counted(summary.count, "student"),
          `mean ${figure(summary.mean, 1)}`,
          `median ${figure(summary.median, 1)}`,
          `KR-20 ${coefficient(summary.kr20)}`,
        ),
      ),
    ],
    items.length > 0 &&
      table(
        [
          ["Question", (item) => questionName(item.id)],
          ["Key", (item) => item.answer, "name"],
          ["Difficulty", difficulty, "number"],
          ["Point-biserial", correlation, "number"],
          [
            "Choices",
            (item) => [choices(item), item.warning && span("warning", item.warning)],
            "long",
          ],
        ],
        items,
      ),
  ];
}

function questions(versions) {
  const suspects = versions.flatMap(({ name, items }) =>
    items
      .filter((item) => item.warning)
      .map((item) => questionName(item.id) + (name && ` (version ${name})`)),
  );
  const made = section(
    "questions",
    "Questions",
    paragraph(
      "faint",
      "Difficulty is the share of points earned. ",
      "The point-biserial is a question's agreement with the total: above 0.2 is sound.",
    ),
    suspects.length > 0 &&
      paragraph(
        "notice",
        `Check the key to question${suspects.length > 1 ? "s" : ""} ${suspects.join(", ")}.`,
      ),
    versions.map(version),
  );
  made.style.setProperty("--digits", String(data.summary.count).length);
  return made;
}

function breakdown({ sections, topics }) {
  const percent = (share) => (share === null ? "–" : `${Math.round(100 * share)}%`);
  const measure = (name, member) => [name, ({ summary }) => figure(summary[member], 1), "number"];
  const shareIn = (name, place) => [name, ({ shares }) => percent(shares[place]), "number"];
  const bySection = [
    ["Section", ({ name }) => name, "name"],
    measure("Students", "count"),
    measure("Mean", "mean"),
    measure("Median", "median"),
    measure("Std. deviation", "deviation"),
  ];
  const byTopic = [
    ["Topic", ({ name }) => name, "name"],
    shareIn("Points earned", sections.length),
    ...sections.map(({ name }, place) => shareIn(name, place)),
  ];
  return [
    sections.length > 0 && section("sections", "By section", table(bySection, sections)),
    topics.length > 0 && section("topics", "By topic", table(byTopic, topics)),
  ];
}

// It is nothing until somebody has a score.
export function statistics() {
  const versions = data.versions.filter(({ summary }) => summary.count > 0);
  if (data.pooled.length > 0) {
    versions.push({ name: "", title: "All versions", summary: data.summary, items: data.pooled });
  }
  return (
    data.histogram && [
      scores(data.summary),
      breakdown(data),
      versions.length > 0 && questions(versions),
    ]
  );
}
