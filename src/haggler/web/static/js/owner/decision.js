// What a committee decided, and what its votes turn on.

import { pill, table } from "../common/controls.js";
import { el } from "../common/dom.js";
import { list, percent } from "../common/format.js";
import { fromServer, t } from "../common/language.js";

const MOST_SHOWN = 100;

export function decision(result) {
  const criteria = list(result.criteria.map(({ name }) => fromServer(name)));
  const named = result.named_cases?.length > 0;
  const cases = named ? result.named_cases : result.cases;
  const conflicts = named ? result.named_conflicts : result.conflicts;
  const rows = cases
    .slice(0, MOST_SHOWN)
    .map((one) => [
      named ? list(Object.values(one.conditions)) : conditions(one.conditions),
      verdict(one.decision),
      { unanimous: t("Unanimous"), majority: t("Majority"), tie: t("Tied") }[one.status] ??
        one.status,
      sides(conflicts.filter((side) => side.case === one.case)),
    ]);
  const rules = result.rules
    .slice(0, MOST_SHOWN)
    .map((rule) => [
      conditions(rule.conditions) || t("Always"),
      verdict(rule.decision),
      percent(rule.certainty),
    ]);
  const agreement = percent(result.agreement);
  return [
    el(
      "p.lead",
      criteria && t("The votes turn on {criteria}. ", { criteria }),
      t("{agreement} of the support sides with the leading decision.", { agreement }),
    ),
    el(
      ".stacked",
      table(t("Decisions"), [t("Case"), t("Decision"), t("Vote"), t("Who disagreed")], rows),
    ),
    cases.length > MOST_SHOWN &&
      el("p.note", t("These are the first {count}.", { count: MOST_SHOWN })),
    el(
      "details",
      el("summary", t("The rules behind the votes")),
      table(t("Rules"), [t("If"), t("Decision"), t("Certainty")], rules),
    ),
  ];
}

/** The committee's verdict on each supplier that it names. */
export function verdicts(result) {
  const cases = result?.named_cases ?? [];
  return new Map(cases.map((one) => [String(Object.values(one.conditions)[0]), one.decision]));
}

export function verdict(decided) {
  if (decided == null) return pill("waiting", t("No decision"));
  const word = String(decided);
  const yes = /^(approved?|accept(ed)?|yes|同意|通过|批准)$/i.test(word);
  const no = /^(reject(ed)?|declined?|no|反对|否决|拒绝)$/i.test(word);
  return pill(yes ? "good" : no ? "bad" : "idle", fromServer(word));
}

function conditions(values) {
  const each = ([name, value]) => `${fromServer(name)} ${fromServer(String(value))}`;
  return list(Object.entries(values).map(each));
}

function sides(conflicts) {
  return conflicts.map((side) =>
    el(".muted", `${fromServer(String(side.decision))}: ${list(side.ids)}`),
  );
}
