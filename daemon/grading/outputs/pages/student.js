// Lays out a student's own page.
import {
  byId,
  data,
  dotted,
  figure,
  fill,
  heading,
  make,
  paragraph,
  present,
  questionName,
  signed,
  span,
  table,
} from "./page.js";

const OUTCOMES = {
  right: ["good", "✓ right"],
  partly: ["warning", "partly right"],
  wrong: ["bad", "✗ wrong"],
  ignored: ["faint", "no answer"],
  dropped: ["faint", "not counted"],
};

const reading = ({ marked, read }) => [
  marked ? make("strong", {}, marked) : span("faint", "blank"),
  read !== undefined && span("warning", ` changed by your teacher from ${read || "blank"}`),
];

const written = data.questions.filter((question) => question.items);
const chosen = data.questions.filter((question) => !question.items);

function writtenAnswer({ id, isMarked, outcome, points, most, items, comment }) {
  const state = outcome === "dropped" ? "not counted" : "not marked yet";
  return [
    make(
      "h3",
      {},
      `Question ${questionName(id)}: `,
      isMarked ? `${figure(points)} of ${figure(most)}` : state,
    ),
    items.map((item) => paragraph("", make("strong", {}, signed(item.points)), " ", item.text)),
    comment && paragraph("", make("em", {}, comment)),
  ];
}

function outcomeOf({ outcome, marked }) {
  return outcome === "ignored" && marked
    ? span("faint", "several marks")
    : span(...OUTCOMES[outcome]);
}

function answers() {
  if (!chosen.some((question) => question.outcome)) {
    return make(
      "ul",
      { className: "readings" },
      chosen.map((question) =>
        make("li", {}, span("faint", questionName(question.id), " "), reading(question)),
      ),
    );
  }
  return table(
    [
      ["Question", (question) => questionName(question.id)],
      ["Yours", reading],
      ["Key", (question) => question.answer],
      ["Result", outcomeOf],
      ["Points", (question) => figure(question.points), "number"],
    ],
    chosen,
  );
}

document.title = dotted(data.title, data.name || data.student);
fill(byId("title"), data.title);
fill(byId("who"), dotted(data.name, data.student, data.version && `version ${data.version}`));
fill(
  byId("score"),
  data.score === null
    ? "No score yet"
    : [
        make("strong", {}, figure(data.score)),
        data.max !== null && ` of ${figure(data.max)} · ${figure(data.percent, 1)}%`,
      ],
);

const remarks = present([
  data.isProvisional && "Your teacher has yet to check this sheet, so the score may change.",
  data.byHand && "Your teacher set this score by hand.",
  data.adjustment !== 0 && `The score includes an adjustment of ${signed(data.adjustment)}.`,
]);
if (remarks.length > 0) {
  fill(byId("remarks"), remarks.join(" "));
}
fill(
  byId("answers"),
  chosen.length > 0 && [heading("Your answers, as they were read"), answers()],
  written.length > 0 && [heading("Your written answers"), written.map(writtenAnswer)],
);
if (data.picture) {
  fill(
    byId("sheet"),
    heading("Your sheet"),
    paragraph("faint", "Any colours show what was read, not what is right."),
    [data.picture, ...data.morePictures].map((src) => make("img", { src, alt: "Your sheet" })),
  );
}
