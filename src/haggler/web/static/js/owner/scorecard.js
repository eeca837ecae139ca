// The ranking of suppliers, with the grades and evidence behind it.

import { button, figure, pill, table } from "../common/controls.js";
import { el, fill } from "../common/dom.js";
import { list } from "../common/format.js";
import { fromServer, language, t } from "../common/language.js";
import { bar } from "./charts.js";

const FIRST_SHOWN = 10;
const MORE_SHOWN = 100;

export function scorecard({ suppliers, columns, lookalikes }) {
  const [leader] = suppliers;
  const names = [...new Set(suppliers.flatMap((one) => Object.keys(one.indicators)))];
  const headings = [t("Supplier"), t("Score out of 5"), t("Approach"), ...names.map(fromServer)];
  const total = (key) => suppliers.reduce((sum, one) => sum + (one[key] ?? 0), 0);
  const renamed = Object.entries(columns)
    .filter(([role, header]) => header.toLowerCase() !== role)
    .map(([role, header]) => `${fromServer(role)} = ${header}`);
  const ranking = el(".ranking");

  function show(count) {
    const rows = suppliers.slice(0, count).map((one) => row(one, names));
    const more = () => show(count + MORE_SHOWN);
    fill(
      ranking,
      table(t("Supplier scorecard"), headings, rows),
      count < suppliers.length && button("quiet", t("Show more"), more, { "data-focus": "more" }),
    );
  }

  show(FIRST_SHOWN);
  return [
    el(
      ".figures",
      figure(t("Ranked first"), leader.name),
      figure(t("Suppliers"), suppliers.length.toLocaleString(language)),
      total("lines") > 0 && figure(t("Order lines"), total("lines").toLocaleString(language)),
      names.includes("on time") && figure(t("Late lines"), total("late").toLocaleString(language)),
    ),
    ranking,
    el(
      "p.note",
      t(
        "Grades go from 1 (worst) to 5 (best). The thin line is a score's 90% range. Open a supplier to see the evidence.",
      ),
    ),
    renamed.length > 0 &&
      el("p.note", t("Columns were read as: {columns}.", { columns: list(renamed) })),
    lookalikes
      .slice(0, FIRST_SHOWN)
      .map((group) =>
        el(
          "p.notice.waiting",
          t(
            "These may be one supplier: {names}. If so, upload the file with “Same supplier” filled in.",
            { names: list(group) },
          ),
        ),
      ),
  ];
}

export function stanceNames() {
  return { warm: t("Warm"), neutral: t("Neutral"), firm: t("Firm") };
}

function stancePill(tone) {
  return pill({ warm: "good", neutral: "idle", firm: "waiting" }[tone], stanceNames()[tone]);
}

function row(supplier, names) {
  const share = (score) => (score - 1) / 4;
  const evidence = Object.entries(supplier.indicators).map(([name, one]) =>
    el("li", el("b", fromServer(name)), " ", fromServer(one.evidence)),
  );
  return [
    el(
      "details",
      el("summary", el("span.rank", supplier.rank), supplier.name),
      el("ul.note", evidence),
    ),
    el(
      "span.scored",
      el("b", supplier.score.toFixed(2)),
      bar(share(supplier.score), [share(supplier.low), share(supplier.high)]),
    ),
    stancePill(supplier.stance.tone),
    ...names.map((name) => grade(supplier.indicators[name])),
  ];
}

function grade(indicator) {
  if (!indicator) return el("span.grade", "–");
  const title = fromServer(indicator.evidence);
  return el(`span.grade.g${Math.round(indicator.grade)}`, { title }, indicator.grade.toFixed(1));
}
