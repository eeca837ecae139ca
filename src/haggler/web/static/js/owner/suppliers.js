// Step 1: the order history and its scorecard, and the committee's votes and its decision.

import { get } from "../common/api.js";
import { heading } from "../common/controls.js";
import { el } from "../common/dom.js";
import { t } from "../common/language.js";
import { decision } from "./decision.js";
import { scorecard } from "./scorecard.js";
import { choice, typed, uploadCard } from "./upload.js";

export function loadEvidence(signal) {
  return Promise.all(["/history", "/committee"].map((path) => get(path, { signal, slow: true })));
}

export async function suppliersView({ signal }) {
  const [history, committee] = await loadEvidence(signal);
  const dateOrders = [
    ["dmy", "dmy 31/12"],
    ["mdy", "mdy 12/31"],
    ["ymd", "ymd"],
  ];
  const orders = {
    path: "/history",
    files: [
      { name: "orders", step: "orders", label: t("Upload an order history") },
      { name: "ratings", step: "ratings", label: t("Upload ratings") },
    ],
    options: [
      typed("as_of", t("Overdue as of"), { type: "date" }),
      typed("currency", t("Default currency"), { placeholder: "USD" }),
      typed("rates", t("Exchange rates"), { several: true, placeholder: "JPY=0.0067 USD; …" }),
      choice("date_order", t("Dates"), dateOrders),
      typed("same", t("Same supplier"), { several: true, placeholder: "A=A Ltd; …" }),
      typed("scale", t("Highest rating")),
    ],
    draw: scorecard,
    words: {
      title: t("Supplier scorecard"),
      purpose: t("A supplier's record also sets how warmly or firmly the agent treats them."),
      empty: t("No order history yet"),
      needs: t(
        "Use a CSV or Excel file with a row for each order. Only a supplier column is needed. Dates, quantities, prices and outcomes sharpen the ranking.",
      ),
    },
  };
  const votes = {
    path: "/committee",
    files: [{ name: "votes", step: "votes", label: t("Upload votes") }],
    options: [choice("tolerance", t("Noisy votes"), [["auto", t("Tolerate")]])],
    draw: decision,
    words: {
      title: t("Committee's decision"),
      purpose: t("Optional. See what a group decided, and which criteria its votes turn on."),
      empty: t("No votes yet"),
      needs: t(
        "Use a CSV or Excel file with a row for each vote: the supplier, its grades, the member and the vote.",
      ),
    },
  };
  const next = el("a.button.primary", { href: "#/mandates" }, t("Next: your mandate"));
  return [
    heading(
      "h1",
      t("Know your suppliers"),
      t("Rank them on their record, or skip this and name them later."),
      next,
    ),
    uploadCard(orders, history),
    uploadCard(votes, committee),
  ];
}
