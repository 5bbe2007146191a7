// The cases and figures of papers with several pages and written answers.
"use strict";

/* global byId, controls, correction, counted, data, entry, evidence, figure, fill, heading,
   ignoreButton, make, newCase, paragraph, questionName, table, wholeSheet */
/* exported attachEntry, pagesCase, showBreakdown, showMarking, voidMarkCase */

function attachEntry(desk, sources) {
  return entry("It belongs to the student or sheet", { required: true }, "Attach", (owner) =>
    desk.decide({
      words: `attached to ${owner}`,
      rows: sources.map((source) => [source, "attach", owner]),
    }),
  );
}

// Of each doubled page, the scan at this place among its like is kept.
function keepingScan(doubled, place) {
  const placeOf = (page) => doubled.filter(({ number }) => number === page.number).indexOf(page);
  return {
    words: `scan ${place + 1} kept`,
    rows: doubled
      .filter((page) => placeOf(page) !== place)
      .map((page) => [page.source, "ignore", "yes"]),
  };
}

function pagesCase(sheet) {
  const doubled = sheet.pages.filter((page) => page.isDoubled);
  const shown = (page) =>
    make("div", {}, paragraph("faint", `Page ${page.number}: ${page.source}`), wholeSheet(page));
  const title = doubled.length > 0 ? "Doubled page" : "Missing or stray page";
  return newCase(["pages", sheet.flaw], [sheet], title, (desk) => [
    paragraph("", make("strong", {}, sheet.flaw), "."),
    doubled.length > 0
      ? controls(
          desk.option("Keep the first scan", "1", keepingScan(doubled, 0)),
          desk.option("Keep the second", "2", keepingScan(doubled, 1)),
        )
      : [
          paragraph("faint", "Scan what is missing and drop it in, or settle it here."),
          !sheet.hasNumber &&
            attachEntry(
              desk,
              sheet.pages.map((page) => page.source),
            ),
          controls(
            desk.option("Grade what there is", false, correction("as it is", sheet, "pages", "yes")),
            ignoreButton(desk, sheet),
          ),
        ],
    make("div", { className: "rivals" }, sheet.pages.filter((page) => page.picture).map(shown)),
  ]);
}

function voidMarkCase(sheet, { id, given, flaw, crop }) {
  const title = `Mark for question ${questionName(id)}`;
  return newCase([id, given], [sheet], title, (desk) => [
    paragraph("", `The key or the rubric has changed, and "${given}" no longer stands: ${flaw}.`),
    evidence(sheet, crop, title),
    entry("Points or items", { required: true }, "Set", (mark) =>
      desk.decide(correction(mark, sheet, id, mark)),
    ),
  ]);
}

function showMarking() {
  if (data.unmarked > 0) {
    byId("remarks").append(
      paragraph(
        "notice",
        `${data.marked} of ${counted(data.marked + data.unmarked, "written answer")} are marked. `,
        "unmarked.csv lists the rest with their pictures: fill in its answer column, and drop it ",
        "in. Until then those students' scores are too low, and aren't exported.",
      ),
    );
    byId("remarks").hidden = false;
  }
}

function showBreakdown({ sections, topics }) {
  const percent = (share) => (share === null ? "–" : `${Math.round(100 * share)}%`);
  const measure = (name, member) => [name, ({ summary }) => figure(summary[member], 1), "number"];
  const shareIn = (name, place) => [name, ({ shares }) => percent(shares[place]), "number"];
  if (sections.length > 0) {
    const columns = [
      ["Section", ({ name }) => name],
      measure("Students", "count"),
      measure("Mean", "mean"),
      measure("Median", "median"),
      measure("Std. deviation", "deviation"),
    ];
    fill("sections", heading("By section"), table(columns, sections));
  }
  if (topics.length > 0) {
    const columns = [
      ["Topic", ({ name }) => name],
      shareIn("Points earned", sections.length),
      ...sections.map(({ name }, place) => shareIn(name, place)),
    ];
    fill("topics", heading("By topic"), table(columns, topics));
  }
}
