// What concerns a whole exam or contest: remarks, and files that weren't taken.
import { counted, data, listing, paragraph, present, section, span } from "./page.js";

export function heldFiles() {
  const state = (file) => span("warning", file.isWaiting ? "waiting" : "refused");
  const columns = [
    ["File", (file) => file.source, "name"],
    ["State", state],
    ["Why", (file) => file.reason, "lines long"],
  ];
  return (
    data.held.count > 0 &&
    section("held", "Files that haven't been taken", listing(columns, data.held))
  );
}

export function examRemarks() {
  const { count, items } = data.outOfRange;
  return present([
    data.remarks,
    count > 0 &&
      `Moodle takes no score below 0 or above the maximum, so moodle.csv has the nearest that it ` +
        `does take for ${counted(count, "student")}: ${items.join(", ")}.`,
  ]).map((remark) => paragraph("notice", remark));
}
