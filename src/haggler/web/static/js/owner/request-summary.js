// A saved request, in money.

import { table } from "../common/controls.js";
import { el } from "../common/dom.js";
import { list, showMoney, showQuantity, showValue } from "../common/format.js";
import { t } from "../common/language.js";
import { showLimit } from "./limits.js";

export function requestSummary({ request, issues }) {
  const { currency, buying, lines, terms, budget } = request;
  const price = (figure) => figure && showValue({ unit: currency }, Number(figure));
  const money = (figure) => showMoney(currency, Number(figure));
  const cost = (line) => line.quantity * line.limit;

  function worths({ kind, options, per_unit, interest }) {
    const each = { money: price(per_unit) };
    return [
      ...Object.entries(options).map(([option, worth]) => `${option}: ${price(worth)}`),
      per_unit > 0 && (kind === "number" ? t("{money} each", each) : t("{money} a day", each)),
      interest > 0 && t("{rate}% a year", { rate: Number((100 * interest).toPrecision(6)) }),
    ].filter(Boolean);
  }

  const lineRow = (line, at) => [
    line.item,
    showQuantity(issues[at]),
    ...[line.limit, line.usual, line.target].map(price),
    money(cost(line)),
  ];
  const termRow = (term) => [
    term.name,
    term.limit && showLimit(term, { [term.rising ? "from" : "to"]: Number(term.limit) }),
    list(worths(term)),
  ];
  const headings = [
    t("Item"),
    t("Quantity"),
    ...(buying ? [t("Highest price"), t("Usual price")] : [t("Lowest price"), t("Asking price")]),
    t("Target price"),
    t("At the limit"),
  ];
  const atLimits = money(lines.reduce((sum, line) => sum + cost(line), 0));
  const bound = budget && { money: money(budget) };
  return [
    request.about && el("p.muted.about", request.about),
    el(".stacked", table(t("Lines"), headings, lines.map(lineRow))),
    terms.length > 0 &&
      el(
        ".stacked",
        table(t("Other terms"), [t("Term"), t("Limit"), t("Worth to you")], terms.map(termRow)),
      ),
    el(
      "p",
      t("At their limits the lines come to {money}.", { money: atLimits }),
      " ",
      bound &&
        (buying
          ? t("The total must be at most {money}.", bound)
          : t("The total must be at least {money}.", bound)),
    ),
  ];
}
