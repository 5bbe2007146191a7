// A QR code that opens this screen on a phone, signed in.
import { make, paragraph, openDialog } from "../../grading/outputs/pages/page.js";
import { post } from "./server.js";

const QUIET_ZONE = 4; // modules of white that a reader needs all round

function picture(rows) {
  const side = rows.length + 2 * QUIET_ZONE;
  const canvas = make("canvas", {
    width: side,
    height: side,
    className: "qr",
    role: "img",
    "aria-label": "A QR code of the link below",
  });
  const pen = canvas.getContext("2d");
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, side, side);
  pen.fillStyle = "#000";
  rows.forEach((row, y) =>
    [...row].forEach(
      (dark, x) => dark === "1" && pen.fillRect(QUIET_ZONE + x, QUIET_ZONE + y, 1, 1),
    ),
  );
  return canvas;
}

export async function showPhoneCode() {
  const { link, rows, minutes } = await post("phone", "", { place: location.hash.slice(1) });
  const contents = link
    ? [
        paragraph("", "Point the phone's camera at this, and open the link."),
        picture(rows),
        paragraph("faint name", link),
        paragraph(
          "",
          `It signs in as you, once, within ${minutes} minutes. Let nobody else see it.`,
        ),
      ]
    : [
        paragraph("notice", "This desk listens only on this computer, so a phone can't reach it."),
        paragraph(
          "",
          "Whoever runs graderd can give it an address and a certificate, under [desk] in the config. Until then, copy the photos here and upload them.",
        ),
      ];
  openDialog("Use a phone's camera", contents).classList.add("narrow");
}
