// Step 4: every purchase that has rooms.

import { get } from "../common/api.js";
import { emptyState, heading, pill } from "../common/controls.js";
import { el } from "../common/dom.js";
import { day } from "../common/format.js";
import { t } from "../common/language.js";

export async function tendersView({ signal }) {
  const tenders = await get("/tenders", { signal });
  const invite = el("a.button.primary", { href: "#/invite" }, t("Invite suppliers"));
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
    el("p", progress(tender)),
    el("p.note", t("Rooms: {rooms}", tender), " · ", day(tender.created)),
  );
}

function progress(tender) {
  if (tender.awarded_to)
    return pill("good", t("Awarded to {supplier}", { supplier: tender.awarded_to }));
  if (tender.waiting) return pill("waiting", t("Awaiting your approval: {waiting}", tender));
  return tender.open ? pill("live", t("In talks: {open}", tender)) : pill("idle", t("Closed"));
}
