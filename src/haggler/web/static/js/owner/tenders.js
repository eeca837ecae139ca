// Step 4: every tender that has rooms.

import { get } from "../common/api.js";
import { emptyState, heading, pill } from "../common/controls.js";
import { el } from "../common/dom.js";
import { day } from "../common/format.js";
import { setTitle } from "../common/frame.js";
import { t } from "../common/language.js";

export async function tendersView({ signal }) {
  const tenders = await get("/tenders", { signal });
  const invite = el("a.button.primary", { href: "#/invite" }, t("Invite suppliers"));
  const due = tenders.reduce((count, tender) => count + tender.waiting + tender.questions, 0);
  if (due) setTitle(`(${due}) ${t("Rooms")}`);
  return [
    heading(
      "h1",
      t("Your negotiations"),
      t("Open one to watch its rooms side by side."),
      tenders.length > 0 && invite,
    ),
    tenders.length
      ? el(".tiles", tenders.map(tile))
      : emptyState(
          t("No rooms yet"),
          t("Invite suppliers, and the agent opens the talks with each of them."),
          invite,
        ),
  ];
}

function tile(tender) {
  return el(
    "a.card.tile",
    { href: `#/rooms/${tender.id}` },
    el("h2", tender.title),
    el(
      "p.row",
      progress(tender),
      tender.questions > 0 && pill("waiting", t("Questions for you: {questions}", tender)),
    ),
    el("p.note", t("Rooms: {rooms}", tender), " · ", day(tender.created)),
  );
}

function progress(tender) {
  if (tender.awarded_to)
    return pill("good", t("Awarded to {supplier}", { supplier: tender.awarded_to }));
  if (tender.waiting) return pill("waiting", t("Deals waiting: {waiting}", tender));
  return tender.open ? pill("live", t("In talks: {open}", tender)) : pill("idle", t("Closed"));
}
