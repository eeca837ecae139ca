// A form with a field for each issue. Fields that nobody has typed in follow the talks.

import { field, flag, form, select, submit } from "../common/controls.js";
import { el } from "../common/dom.js";
import { readNumber, showSpan, showValue } from "../common/format.js";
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
    const problems = issues.map((issue, at) => problem(issue, values[at]));
    controls.forEach((control, at) => flag(control, problems[at]));
    if (problems.some(Boolean)) return controls[problems.findIndex(Boolean)].focus();
    send(Object.fromEntries(issues.map((issue, at) => [issue.name, values[at]])));
  }

  const fields = issues.map((issue, at) =>
    field(issue.name, controls[at], !issue.values && showSpan(issue)),
  );
  return {
    node: form("stack", sendTerms, el(".fields", fields), submit(t("Send offer"))),
    suggest(terms) {
      issues.forEach((issue, at) => {
        if (!terms || typed.has(issue.name) || controls[at] === document.activeElement) return;
        controls[at].value = issue.values?.indexOf(terms[issue.name]) ?? terms[issue.name];
      });
    },
    /** The server has the offer, so the fields may follow the talks again. */
    settle() {
      typed.clear();
      remember(name, null);
    },
  };
}

function problem(issue, value) {
  if (issue.values) return "";
  if (Number.isNaN(value)) return t("Enter a number, such as 1200 or 4.5.");
  if (value < issue.low || value > issue.high) return t("This is outside the range.");
  return issue.integer && !Number.isInteger(value) ? t("Enter a whole number.") : "";
}
