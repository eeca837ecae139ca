// What to expect of a mandate, before any supplier is invited.

import { figure, table } from "../common/controls.js";
import { el } from "../common/dom.js";
import { percent, showMoney, showValue } from "../common/format.js";
import { fromServer, language, t } from "../common/language.js";
import { distribution } from "./charts.js";

const MOST_TERMS = 12;

export function rehearsal(result, issues) {
  const count = result.counterparts.toLocaleString(language);
  const gain = result.currency ? showMoney(result.currency, result.gain) : result.gain.toFixed(0);
  const costs = result.limits.map(({ limit, extra_deals }) => [
    limitName(limit),
    `${extra_deals < 0 ? "" : "+"}${(100 * extra_deals).toFixed(1)}`,
  ]);
  const costliest = result.costliest_limit;
  return [
    el(
      ".figures",
      figure(
        t("Chance of a deal"),
        percent(result.deal_rate),
        t("against {count} simulated suppliers", { count }),
      ),
      figure(
        t("Expected gain"),
        gain,
        result.currency
          ? t("over your worst allowed deal, with failed talks counted")
          : t("points over walking away, with failed talks counted"),
      ),
      figure(
        t("Costliest limit"),
        costliest ? limitName(costliest) : t("None"),
        t("the one that loses most deals"),
      ),
    ),
    result.terms.length > 0 && el("h3", t("Likely terms")),
    el(
      ".outlooks",
      result.terms.slice(0, MOST_TERMS).map((term) =>
        outlook(
          term,
          issues.find(({ name }) => name === term.issue),
        ),
      ),
    ),
    result.terms.length > MOST_TERMS && el("p.note", t("The full report has the other terms.")),
    costs.length > 0 &&
      el(
        "details",
        el("summary", t("What your limits cost")),
        table(
          t("What your limits cost"),
          [t("Without this limit"), t("Extra deals in 100 talks")],
          costs,
        ),
      ),
    el(
      "details",
      el("summary", t("What this assumes of suppliers")),
      el(
        "ul.muted",
        result.assumptions.map((line) => el("li", fromServer(line))),
      ),
    ),
  ];
}

function limitName(limit) {
  if (limit === "all of them") return t("All of them");
  if (limit === "budget") return t("Budget");
  return limit === "walk_away" ? t("Walk-away") : limit;
}

function outlook(term, issue) {
  const [low, likely, high] = [term.low, term.likely, term.high].map((value) =>
    showValue(issue, value),
  );
  // An object puts whole-number keys first, so the options' own order is restored.
  const order = (issue.values ?? []).map((value) => showValue(issue, value));
  const shares = Object.entries(term.shares).sort(
    ([a], [b]) => order.indexOf(a) - order.indexOf(b),
  );
  return el(
    ".stack.tight",
    el(
      "div",
      el("p", el("span.muted", term.issue), " ", el("b", likely)),
      el(
        "p.note",
        low === high
          ? t("The most frequent result")
          : t("8 deals in 10: {low} to {high}", { low, high }),
      ),
    ),
    distribution(shares.map(([label, share]) => [issue.values ? label : fromServer(label), share])),
  );
}
