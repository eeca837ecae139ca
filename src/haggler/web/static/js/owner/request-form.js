// The form for a request: a mandate in money. Each control has a place, such as "lines.0.limit".

import { change } from "../common/api.js";
import { button, field, filePicker, flag, form, heading, submit } from "../common/controls.js";
import { el, fill } from "../common/dom.js";
import { readNumber, showMoney } from "../common/format.js";
import { t } from "../common/language.js";
import { editing } from "./editing.js";
import { LINE_KEYS, blankOptions, isBlank, toRequest } from "./request-draft.js";

const DECIMAL = { inputmode: "decimal" };

/** `changed` hears of each edit to `draft`. `save` may throw a refusal that has a `place`. */
export function requestForm(draft, { changed, save, cancel }) {
  const [lines, terms, whole] = [el(".stack.tight"), el(".stack"), el(".fields.wide")];
  const [failure, unread] = [el("div", { role: "alert" }), el("div", { role: "alert" })];
  const total = el("p.muted");
  const node = form("stack", send);
  const { control, text, choice, restructure } = editing(node, draw, changed);
  const buying = () => draft.side === "buy";
  const remover = (label, remove) =>
    button("quiet.small", "✕", () => restructure(remove), { "aria-label": label });

  function lineFields(line, at) {
    const labels = {
      item: t("Item"),
      quantity: t("Quantity"),
      unit: t("Unit"),
      limit: buying() ? t("Highest price") : t("Lowest price"),
      usual: buying() ? t("Usual price") : t("Asking price"),
      target: t("Target price"),
    };
    const input = (key) =>
      text(line, key, `lines.${at}.${key}`, {
        ...(key !== "item" && key !== "unit" && DECIMAL),
        placeholder: ["unit", "usual", "target"].includes(key) && t("Optional"),
      });
    const count = at + 1;
    return el(
      "fieldset.line",
      { "aria-label": t("Line {count}", { count }) },
      LINE_KEYS.map((key) => field(labels[key], input(key))),
      draft.lines.length > 1 &&
        remover(t("Remove line {count}", { count }), () => draft.lines.splice(at, 1)),
    );
  }

  function optionFields(term, at) {
    const { options } = term;
    const row = (option, index) => {
      const count = index + 1;
      return el(
        ".option",
        field(t("Option {count}", { count }), text(option, "value", `terms.${at}.value${index}`)),
        field(t("Worth to you"), text(option, "worth", `terms.${at}.worth${index}`)),
        options.length > 1 &&
          remover(t("Remove option {count}", { count }), () => options.splice(index, 1)),
      );
    };
    const add = () => restructure(() => options.push({}), `terms.${at}.value${options.length}`);
    return [
      el(".stack.tight.options", options.map(row)),
      el(".row", button("quiet.small", t("+ Add an option"), add)),
    ];
  }

  function termFields(term, at) {
    const number = (key, label, hint) => field(label, text(term, key, `terms.${at}.${key}`), hint);
    const days = (most) => number("limit", most ? t("At most, in days") : t("At least, in days"));
    const fields = {
      "lead time": () => [days(buying()), number("per_day", t("Each day is worth"))],
      payment: () => [days(!buying()), number("interest", t("Yearly interest"), t("Such as 8%"))],
      number: () => [number("limit", t("Limit")), number("per_unit", t("Each one is worth"))],
      options: () => number("name", t("Name"), t("Such as warranty. A cost to you is negative")),
    };
    const title = { "lead time": t("Lead time"), payment: t("Days to pay") }[term.kind];
    const label = title ?? (term.kind === "number" ? term.name : t("A list of options"));
    const remove = () => restructure(() => draft.terms.splice(at, 1));
    return el(
      "fieldset.issue.stack.tight",
      { "aria-label": label },
      el(".row.apart", el("h2", label), !title && button("quiet.small", t("Remove"), remove)),
      el(".fields.wide", fields[term.kind]()),
      term.kind === "options" && optionFields(term, at),
    );
  }

  function drawTotal() {
    const costs = draft.lines
      .filter((line) => !isBlank(line))
      .map((line) => readNumber(line.quantity) * readNumber(line.limit));
    const sum = costs.reduce((all, cost) => all + cost, 0);
    const money = sum > 0 && showMoney(draft.currency, sum);
    fill(total, money && t("At their limits the lines come to {money}.", { money }));
  }

  function draw() {
    fill(lines, draft.lines.map(lineFields));
    fill(terms, draft.terms.map(termFields));
    fill(
      whole,
      field(
        buying() ? t("Budget") : t("Least total"),
        text(draft, "budget", "budget", DECIMAL),
        t("Optional. For everything, with charges"),
      ),
      field(
        t("Rounds"),
        text(draft, "rounds", "rounds", { inputmode: "numeric" }),
        t("How many offers a supplier may make"),
      ),
    );
    drawTotal();
  }

  async function readSheet(file) {
    const body = new FormData();
    body.append("file", file);
    body.append("currency", draft.currency);
    fill(unread);
    try {
      const read = await change("POST", "/mandates/lines", body);
      restructure(() => (draft.lines = [...draft.lines.filter((one) => !isBlank(one)), ...read]));
    } catch (error) {
      if (!error.expected) throw error;
      fill(unread, el("p.notice.bad", error.message));
    }
  }

  async function send() {
    const filled = draft.lines.filter((line) => !isBlank(line));
    restructure(() => (draft.lines = filled.length ? filled : [{}]));
    node.querySelectorAll("[aria-invalid]").forEach((input) => flag(input, ""));
    fill(failure);
    const { request, problems } = toRequest(draft);
    try {
      if (!problems.length) await save(request);
    } catch (error) {
      if (!error.expected) throw error;
      problems.push([placeOf(error.place), error.message]);
    }
    for (const [place, message] of problems) {
      if (control(place)) flag(control(place), message);
      else fill(failure, el("p.notice.bad", message));
    }
    if (problems.length) control(problems[0][0])?.focus();
  }

  /** The control that is nearest to a place in the request. */
  function placeOf([, section, name, key, option]) {
    if (section === draft.side) return `lines.${name}.${key ?? "item"}`;
    if (section !== "terms") return section ?? "";
    const at = draft.terms.findIndex((term) => term.name.trim() === name);
    const index = draft.terms[at]?.options?.findIndex(({ value }) => value.trim() === option);
    return `terms.${at}.${index >= 0 ? `worth${index}` : (key ?? "name")}`;
  }

  const sides = [
    ["buy", t("Buying")],
    ["sell", t("Selling")],
  ];
  const about = el("textarea", {
    rows: 3,
    value: draft.about ?? "",
    "data-focus": "about",
    oninput: ({ target }) => (draft.about = target.value),
  });
  const addLine = () => restructure(() => draft.lines.push({}), `lines.${draft.lines.length}.item`);
  const addOptions = () =>
    restructure(() => draft.terms.push(blankOptions()), `terms.${draft.terms.length}.name`);
  fill(
    node,
    el(
      ".fields",
      field(t("Title"), text(draft, "name", "name")),
      field(t("Your company"), text(draft, "company", "company"), t("Optional")),
      field(t("You are"), choice(draft, "side", "side", sides)),
      field(t("Currency"), text(draft, "currency", "currency")),
    ),
    field(t("Description"), about, t("Suppliers may see this. The agent answers from it")),
    heading("h2", t("Lines"), t("Prices are for one unit, with charges. They stay private.")),
    lines,
    el(
      ".row",
      button("", t("+ Add a line"), addLine),
      filePicker("", t("Add from a spreadsheet"), ".xlsx,.xls,.ods,.csv,.tsv", readSheet),
      total,
    ),
    unread,
    heading(
      "h2",
      t("Other terms"),
      t("In money for the whole order. Leave a term empty if it does not matter."),
    ),
    terms,
    el(".row", button("", t("+ Add a list of options"), addOptions)),
    whole,
    failure,
    el(".row", submit(t("Save and rehearse")), button("quiet", t("Cancel"), cancel)),
  );
  node.addEventListener("input", () => {
    drawTotal();
    changed();
  });
  draw();
  return node;
}
