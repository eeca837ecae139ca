// Ways to show the terms of offers.

import { table } from "../common/controls.js";
import { el } from "../common/dom.js";
import { list, showValue } from "../common/format.js";
import { t } from "../common/language.js";

/** The offer that both sides hold to, whether or not the owner has approved it yet. */
export function agreedOffer({ status, offer }) {
  return status === "awaiting_approval" || status === "awarded" ? offer : null;
}

/** Terms that differ from `before` are marked. */
export function termsList(issues, terms, before) {
  const item = (issue) => {
    const moved = before && before[issue.name] !== terms[issue.name];
    return el(
      moved ? ".moved" : "div",
      el("dt", issue.name),
      el("dd", showValue(issue, terms[issue.name])),
    );
  };
  return el("dl.terms", issues.map(item));
}

/** `columns` are pairs of a heading and its terms, which may be missing. */
export function termsTable(label, issues, columns) {
  const row = (issue) => [
    issue.name,
    ...columns.map(([, terms]) => showValue(issue, terms?.[issue.name])),
  ];
  return table(label, [t("Term"), ...columns.map(([title]) => title)], issues.map(row));
}

export function termsLine(issues, terms) {
  return list(issues.map((issue) => `${issue.name} ${showValue(issue, terms[issue.name])}`));
}
