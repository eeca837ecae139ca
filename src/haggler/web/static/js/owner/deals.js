// Step 5: the awarded deals, their exports, and how each turned out.

import { API, change, get } from "../common/api.js";
import {
  card,
  emptyState,
  field,
  flag,
  form,
  heading,
  select,
  submit,
  toast,
} from "../common/controls.js";
import { el } from "../common/dom.js";
import { day, readNumber } from "../common/format.js";
import { t } from "../common/language.js";
import { termsList } from "../talk/terms.js";
import { exportLinks } from "./room-actions.js";

export async function dealsView({ signal }) {
  const deals = await get("/deals", { signal });
  const all = el(
    "a.button",
    { href: `${API}/deals/export`, download: true },
    t("Export all as CSV"),
  );
  const rooms = el("a.button.primary", { href: "#/rooms" }, t("Next: watch the rooms"));
  return [
    heading(
      "h1",
      t("Awarded deals"),
      t("Each one is in its supplier's history. Record how it went, and the scorecard follows."),
      deals.length > 0 && all,
    ),
    deals.length
      ? deals.map(dealCard)
      : emptyState(t("No deals yet"), t("A deal appears here when you approve it."), rooms),
  ];
}

function dealCard(deal) {
  const outcomes = [
    ["", t("Not known yet")],
    ["good", t("Good")],
    ["bad", t("Bad")],
  ];
  const outcome = select(outcomes, deal.outcome);
  const delivered = el("input", { type: "date", value: deal.delivered });
  const received = el("input", { inputmode: "decimal", value: deal.received });

  async function save() {
    const quantity = received.value.trim() ? readNumber(received.value) : null;
    if (Number.isNaN(quantity)) return flag(received, t("Enter a number, such as 1200 or 4.5."));
    const body = {
      outcome: outcome.value || null,
      delivered: delivered.value || null,
      received: quantity,
    };
    await change("PATCH", `/deals/${deal.id}`, body);
    toast(t("Saved to the supplier's history"));
  }

  return card(
    heading(
      "h2",
      deal.supplier,
      `${deal.item} · ${day(`${deal.ordered}T12:00`)}`,
      exportLinks(deal.room, true),
    ),
    termsList(deal.issues, deal.terms),
    form(
      "adder",
      save,
      field(t("Outcome"), outcome),
      field(t("Delivered on"), delivered),
      field(t("Quantity received"), received),
      submit(t("Save"), ""),
    ),
  );
}
