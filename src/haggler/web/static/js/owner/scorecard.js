// The ranking of suppliers, with the grades and evidence behind it.

import { button, field, figure, flag, form, pill, submit, table } from "../common/controls.js";
import { el, fill } from "../common/dom.js";
import { readNumber } from "../common/format.js";
import { fromServer, language, t } from "../common/language.js";
import { bar } from "./charts.js";
import { missingGrades } from "./columns.js";

const FIRST_SHOWN = 10;
const MORE_SHOWN = 100;

/** `reading` can `ask` for a role's column, or `add` to options and read the file again. */
export function scorecard(result, reading) {
  const { suppliers, lookalikes } = result;
  const [leader] = suppliers;
  const names = [...new Set(suppliers.flatMap((one) => Object.keys(one.indicators)))];
  const headings = [t("Supplier"), t("Score out of 5"), t("Approach"), ...names.map(fromServer)];
  const total = (key) => suppliers.reduce((sum, one) => sum + (one[key] ?? 0), 0);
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
    result.id && [ungraded(result, reading), converter(result.currencies, reading)],
    el(
      ".figures",
      figure(t("Ranked first"), leader.name),
      figure(t("Suppliers"), suppliers.length.toLocaleString(language)),
      total("lines") > 0 && figure(t("Order lines"), total("lines").toLocaleString(language)),
      names.includes("on time") && figure(t("Late lines"), total("late").toLocaleString(language)),
      total("overdue") > 0 && figure(t("Overdue lines"), total("overdue").toLocaleString(language)),
    ),
    ranking,
    el(
      "p.note",
      t(
        "Grades go from 1 (worst) to 5 (best). The thin line is a score's 90% range. Open a supplier to see the evidence.",
      ),
    ),
    result.id && lookalikes.slice(0, FIRST_SHOWN).map((group) => joiner(group, suppliers, reading)),
  ];
}

function ungraded(result, reading) {
  const step = result.steps.find(({ kind }) => kind === "orders");
  const [roles] = Object.values(step?.missing ?? {});
  return (
    roles &&
    el(
      ".notice.waiting.row.apart",
      missingGrades(step),
      button("small", t("Choose the columns"), () => reading.ask(roles[0])),
    )
  );
}

/** Asks for the rates that would let prices in several currencies be compared. */
function converter(currencies, reading) {
  if (currencies.length < 2) return null;
  const [into, ...others] = currencies.filter(Boolean);
  const unnamed = currencies.includes(null) && el("input", { placeholder: into });
  const rates = others.map((code) => [code, el("input", { inputmode: "decimal" })]);

  function convert() {
    const given = rates.filter(([, input]) => input.value.trim());
    const wrong = given.find(([, input]) => !(readNumber(input.value) > 0));
    if (wrong) return flag(wrong[1], t("Enter a number, such as 1200 or 4.5."));
    return reading.add({
      rates: given.map(([code, input]) => `${code}=${readNumber(input.value)} ${into}`),
      currency: unnamed && unnamed.value.trim() ? [unnamed.value] : [],
    });
  }

  return el(
    ".notice.waiting.stack.tight",
    el("p", t("Prices in different currencies are not compared until you give a rate.")),
    form(
      "adder",
      convert,
      unnamed && field(t("Prices with no currency are in"), unnamed),
      rates.map(([code, input]) => field(t("1 {code} in {into}", { code, into }), input)),
      submit(t("Compare them"), ""),
    ),
  );
}

function joiner(group, suppliers, reading) {
  const lines = (name) => suppliers.find((one) => one.name === name)?.lines ?? 0;
  const [usual, ...others] = group.toSorted((a, b) => lines(b) - lines(a));
  const pairs = others.map((name) => `${name}=${usual}`);
  return el(
    "p.notice.waiting.row.apart",
    t("These may be one supplier: {names}.", { names: group.join(" · ") }),
    button("small", t("Count them as one"), () => reading.add({ same: pairs })),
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
      el("b", supplier.score?.toFixed(2) ?? "–"),
      supplier.score && bar(share(supplier.score), [share(supplier.low), share(supplier.high)]),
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
