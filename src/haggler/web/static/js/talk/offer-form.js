// A form with a field for each issue. Fields that nobody has typed in follow the talks.

import { field, flag, form, select, submit } from "../common/controls.js";
import { el } from "../common/dom.js";
import { readNumber, showQuantity, showSpan, showValue } from "../common/format.js";
import { t } from "../common/language.js";
import { recall, remember } from "../common/storage.js";

export function offerForm(name, issues, send) {
  const typed = new Map(recall(name, []));
  const controls = issues.map((issue) => {
    const control = issue.values
      ? select(issue.values.map((value, at) => [at, showValue(issue, value)]))
      : el("input", { inputmode: issue.low < 0 ? "text" : "decimal", autocomplete: "off" });
    if (typed.has(issue.name)) control.value = typed.get(issue.name);
    control.addEventListener("input", () =>
      remember(name, [...typed.set(issue.name, control.value)]),
    );
    return control;
  });

  function sendTerms() {
    const values = issues.map(({ values }, at) =>
      values ? values[controls[at].value] : readNumber(controls[at].value),
    );
    // A supplier may leave some of a request's lines unquoted.
    const someQuoted = issues.some((issue, at) => issue.quantity && !Number.isNaN(values[at]));
    const isLeftOut = (at) => someQuoted && issues[at].quantity && !controls[at].value.trim();
    const problems = issues.map((issue, at) => (isLeftOut(at) ? "" : problem(issue, values[at])));
    controls.forEach((control, at) => flag(control, problems[at]));
    if (problems.some(Boolean)) return controls[problems.findIndex(Boolean)].focus();
    const terms = issues.map((issue, at) => [issue.name, values[at]]);
    send(Object.fromEntries(terms.filter((_, at) => !isLeftOut(at))));
  }

  const fields = issues.map((issue, at) =>
    field(issue.name, controls[at], hint(issue)),
  );
  return {
    node: form("stack", sendTerms, el(".fields", fields), submit(t("Send offer"))),
    suggest(terms) {
      issues.forEach((issue, at) => {
        if (!terms || typed.has(issue.name) || controls[at] === document.activeElement) return;
        controls[at].value = issue.values?.indexOf(terms[issue.name]) ?? terms[issue.name] ?? "";
      });
    },
    /** The server has the offer, so the fields may follow the talks again. */
    settle() {
      typed.clear();
      remember(name, null);
    },
  };
}

/** A request's ranges are private, so its figures have only a unit. */
function hint(issue) {
  if (issue.values) return "";
  if (issue.low != null) return showSpan(issue);
  if (issue.quantity == null) return issue.unit;
  return t("{unit} each, for {quantity}", { unit: issue.unit, quantity: showQuantity(issue) });
}

function problem(issue, value) {
  if (issue.values) return "";
  if (Number.isNaN(value)) return t("Enter a number, such as 1200 or 4.5.");
  if (value < (issue.low ?? 0) || value > (issue.high ?? Infinity)) {
    return t("This is outside the range.");
  }
  return issue.integer && !Number.isInteger(value) ? t("Enter a whole number.") : "";
}
