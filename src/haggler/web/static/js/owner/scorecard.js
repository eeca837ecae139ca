// The ranking of suppliers, with the grades and evidence behind it.

import { button, figure, pill, table } from "../common/controls.js";
import { el, fill } from "../common/dom.js";
import { list } from "../common/format.js";
import { fromServer, language, t } from "../common/language.js";
import { bar } from "./charts.js";
import { headerOf } from "./upload.js";

const FIRST_SHOWN = 10;
const MORE_SHOWN = 100;
const COLUMNS_NEEDED = {
  "on time": ["due", "delivered"],
  price: ["unit price"],
  "fill rate": ["quantity", "received"],
};

/** `reading` can `ask` for one of the upload's options, or `add` to one and read the file again. */
export function scorecard(result, reading) {
  const { suppliers, columns, lookalikes } = result;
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
    ungraded(result, reading),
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
    result.id && lookalikes.slice(0, FIRST_SHOWN).map((group) => joiner(group, suppliers, reading)),
  ];
}

/** A column that the file has under an unknown heading would otherwise be left out unnoticed. */
function ungraded(result, reading) {
  const used = Object.values(result.columns);
  if (!result.id || result.headers.every((header) => used.includes(header))) return null;
  const lacks = (role) => !headerOf(result, role);
  const wanting = Object.entries(COLUMNS_NEEDED).filter(([, roles]) => roles.some(lacks));
  const roles = wanting.flatMap(([, needed]) => needed.filter(lacks));
  const text = t("This file gives no grade for {grades}: no column was recognised as {roles}.", {
    grades: list(wanting.map(([name]) => fromServer(name))),
    roles: list(roles.map((role) => `“${fromServer(role)}”`)),
  });
  const ask = () => reading.ask("columns", `${roles[0]}=`);
  return (
    roles.length > 0 &&
    el("p.notice.waiting.row.apart", text, button("small", t("Choose the columns"), ask))
  );
}

function joiner(group, suppliers, reading) {
  const lines = (name) => suppliers.find((one) => one.name === name)?.lines ?? 0;
  const [usual, ...others] = group.toSorted((a, b) => lines(b) - lines(a));
  const pairs = others.map((name) => `${name}=${usual}`);
  return el(
    "p.notice.waiting.row.apart",
    t("These may be one supplier: {names}.", { names: group.join(" · ") }),
    button("small", t("Count them as one"), () => reading.add("same", pairs)),
  );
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
