// Step 5: the awarded deals, their exports, and how each turned out.

import { change, download, get } from "../common/api.js";
import {
  button,
  card,
  confirm,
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
import { exportLinks } from "./room-exports.js";

export async function dealsView({ signal }) {
  const [deals, tenders] = await Promise.all(
    ["/deals", "/tenders"].map((path) => get(path, { signal })),
  );
  const kept = new Set(tenders.map(({ id }) => id));
  const all = button("", t("Export all as CSV"), () =>
    download("/deals/export", [t("Awarded deals")], "csv"),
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
      ? deals.toReversed().map((deal) => dealCard(deal, kept.has(deal.tender)))
      : emptyState(t("No deals yet"), t("A deal appears here when you approve it."), rooms),
  ];
}

function dealCard(deal, hasRoom) {
  const outcomes = [
    ["", t("Not known yet")],
    ["good", t("Good")],
    ["bad", t("Bad")],
  ];
  const controls = {
    outcome: select(outcomes),
    due: el("input", { type: "date", min: deal.ordered }),
    delivered: el("input", { type: "date", min: deal.ordered }),
    received: el("input", { inputmode: "decimal" }),
  };
  let shown;

  function show(saved) {
    for (const [name, control] of Object.entries(controls)) control.value = saved[name] ?? "";
    shown = Object.fromEntries(Object.entries(controls).map(([name, { value }]) => [name, value]));
  }

  async function save() {
    // A half-typed date has an empty value, which would erase the saved one.
    const halfTyped = Object.values(controls).find((control) => control.validity.badInput);
    if (halfTyped) return flag(halfTyped, t("Finish this date, or clear it."));
    // Only what was changed here is sent, so that what another tab saved is kept.
    const changed = Object.entries(controls).filter(([name, { value }]) => value !== shown[name]);
    const body = Object.fromEntries(
      changed.map(([name, { value }]) => [name, value.trim() || null]),
    );
    if (body.received) body.received = readNumber(body.received);
    if (Number.isNaN(body.received) || body.received < 0) {
      return flag(controls.received, t("Enter a number, such as 1200 or 4.5."));
    }
    try {
      show(await change("PATCH", `/deals/${deal.id}`, body));
    } catch (error) {
      if (!controls[error.place?.[0]]) throw error;
      return flag(controls[error.place[0]], error.message);
    }
    toast(deal.sale ? t("Saved") : t("Saved to the supplier's history"));
  }

  async function remove() {
    const note = el(
      "p",
      t(
        "It leaves this list and the scorecard for good, and the supplier is not told. Do this when a newer upload holds the same order.",
      ),
    );
    if (!(await confirm(t("Remove this deal?"), note, t("Remove"), "danger"))) return;
    await change("DELETE", `/deals/${deal.id}`);
    dispatchEvent(new Event("hashchange"));
  }

  const date = (iso) => day(`${iso}T12:00`);
  const about = [deal.item, date(deal.ordered), deal.sale && t("a sale, so not in the scorecard")];
  show(deal);
  return card(
    heading(
      "h2",
      deal.supplier,
      about.filter(Boolean).join(" · "),
      hasRoom
        ? exportLinks(deal.room, [deal.item, deal.supplier], true)
        : el("p.note", t("Its transcript was deleted.")),
    ),
    termsList(deal.issues, deal.terms),
    form(
      "adder",
      save,
      field(t("Outcome"), controls.outcome),
      field(t("Due on"), controls.due),
      field(t("Delivered on"), controls.delivered),
      field(t("Quantity received"), controls.received),
      submit(t("Save"), ""),
      button("quiet", t("Remove"), remove),
    ),
  );
}
