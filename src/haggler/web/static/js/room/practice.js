// What a practice room adds: your own brief before the talks, and a debrief after them.

import { get } from "../common/api.js";
import { card, figure, loading, table } from "../common/controls.js";
import { el } from "../common/dom.js";
import { list, showValue } from "../common/format.js";
import { fromServer, t } from "../common/language.js";
import { termsTable } from "../talk/terms.js";

export function briefCard(token, issues) {
  const draw = ({ needs, walk_away, against, left_out }) => {
    const rows = needs.map((need) => {
      const issue = issues.find(({ name }) => name === need.issue);
      return [
        need.issue,
        need.weight,
        [el("div", wanted(issue, need)), el(".error", limit(issue, need))],
      ];
    });
    const parties = { party: fromServer(against), others: list(left_out.map(fromServer)) };
    return [
      left_out.length > 0 &&
        el(
          "p.notice.live",
          t("You negotiate with the {party} alone. Left out of this practice: {others}.", parties),
        ),
      table(t("Your brief"), [t("Term"), t("Points"), t("You want")], rows),
      el(
        "p.note",
        t("Walking away scores {score} out of 100. The agent cannot see this brief.", {
          score: Math.round(walk_away),
        }),
      ),
    ];
  };
  return card(t("Your brief"), loading(get("/room/brief", { token }), draw));
}

function wanted(issue, { prefer, wanted }) {
  if (Array.isArray(prefer)) return prefer.map((value) => showValue(issue, value)).join(" › ");
  return { low: t("Lower"), high: t("Higher") }[prefer] ?? fromServer(wanted);
}

function limit(issue, { least, most, barred }) {
  return list(
    [
      least != null && t("at least {value}", { value: showValue(issue, least) }),
      most != null && t("at most {value}", { value: showValue(issue, most) }),
      ...barred.map((value) => t("not {value}", { value: showValue(issue, value) })),
    ].filter(Boolean),
  );
}

export function debriefCard(token, issues) {
  const draw = (debrief) => [
    el(
      ".figures",
      figure(t("Your score"), Math.round(debrief.score)),
      figure(t("Walk-away"), Math.round(debrief.walk_away)),
      figure(t("The agent"), Math.round(debrief.agent_score)),
    ),
    el(isMistake(debrief) ? "p.notice.bad" : "p", verdict(debrief)),
    debrief.better_deal
      ? betterDeal(debrief, issues)
      : !isMistake(debrief) && el("p", t("No other deal was better for both sides.")),
    el("a.button.primary", { href: "/practice" }, t("Practise again")),
  ];
  return card(t("Debrief"), loading(get("/room/debrief", { token }), draw));
}

function isMistake({ breaches, score, walk_away }) {
  return breaches.length > 0 || score < walk_away;
}

function verdict({ deal, score, walk_away, breaches }) {
  if (breaches.length) {
    return t("You went past your own limit on {issues}, so you should have turned this down.", {
      issues: list(breaches),
    });
  }
  const gap = Math.abs(Math.round(score) - Math.round(walk_away));
  if (!deal) return t("With no deal, each side scores its walk-away value.");
  return score >= walk_away
    ? t("You scored {gap} more than by walking away.", { gap })
    : t("Walking away would have scored {gap} more.", { gap });
}

function betterDeal({ deal, better_deal, better_score, better_agent_score }, issues) {
  const scores = { yours: Math.round(better_score), theirs: Math.round(better_agent_score) };
  const columns = [deal && [t("Your deal"), deal], [t("A better deal"), better_deal]].filter(
    Boolean,
  );
  return [
    el("p", t("A better deal was there, with {yours} for you and {theirs} for the agent.", scores)),
    termsTable(t("A better deal"), issues, columns),
  ];
}
