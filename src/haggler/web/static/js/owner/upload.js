// A card for a spreadsheet: empty at first, and then the result of reading it.

import { API, change } from "../common/api.js";
import {
  button,
  card,
  confirm,
  emptyState,
  field,
  filePicker,
  form,
  heading,
  select,
  submit,
} from "../common/controls.js";
import { el, fill } from "../common/dom.js";
import { t } from "../common/language.js";

const SHEETS = ".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods";

/**
 * `kind` has the API's `path`, the `words`, and `draw(result)`. Its `files` are pairs of a form
 * field and a label, and its `options` are made by `column` and `choice`.
 */
export function uploadCard(kind, first) {
  const { path, words, files, draw } = kind;
  const node = card(el("div"));
  const failure = el("div", { role: "alert" });
  const chosen = new Map();
  const options = [
    ...kind.options,
    choice("decimal", t("Decimal mark"), [
      ["point", "1,234.5"],
      ["comma", "1.234,5"],
    ]),
    column("sheet", t("Sheet")),
    column("encoding", t("Text encoding")),
  ];
  const adjust = el(
    "details",
    { hidden: true },
    el("summary", t("Tell haggler how to read the file")),
    form(
      "stack",
      () => read(chosen, options),
      el("p.note", t("Type a column's heading where it was not recognised. Leave the rest empty.")),
      el(
        ".fields",
        options.map(({ label, control }) => field(label, control)),
      ),
      el(".row", submit(t("Read it again"))),
    ),
  );

  async function read(fields, settings) {
    const body = new FormData();
    for (const [name, value] of fields) body.append(name, value);
    for (const { name, prefix, control } of settings) {
      if (control.value.trim()) body.append(name, prefix + control.value.trim());
    }
    fill(failure);
    adjust.hidden = !chosen.size;
    try {
      show(await change("PUT", path, body));
      adjust.open = false;
      node.querySelector("[data-focus=upload]").focus();
    } catch (error) {
      if (!error.expected) throw error;
      fill(failure, el("p.notice.bad", error.message));
      adjust.open = true;
    }
  }

  function picker(style, label, name) {
    return filePicker(style, label, SHEETS, (file) => read(chosen.set(name, file), options), {
      "data-focus": "upload",
    });
  }

  function readExample() {
    chosen.clear();
    return read([["example", "true"]], []);
  }

  async function remove() {
    if (
      !(await confirm(
        t("Remove this file?"),
        el("p", t("You can upload it again later.")),
        t("Remove"),
        "danger",
      ))
    )
      return;
    await change("DELETE", path);
    chosen.clear();
    adjust.hidden = true;
    show(null);
  }

  function show(result) {
    const [[mainFile, mainLabel], ...others] = files;
    const actions = result && [
      el("a.button.small", { href: `${API}${path}/report`, target: "_blank" }, t("Full report")),
      picker("small", t("Replace"), mainFile),
      button("quiet.small", t("Remove"), remove),
    ];
    const starts = [
      picker("primary", mainLabel, mainFile),
      button("", t("Try the example"), readExample),
      others.map(([name, label]) => picker("quiet", label, name)),
    ];
    fill(
      node,
      heading("h2", words.title, result ? t("From {source}", result) : words.purpose, actions),
      failure,
      adjust,
      result ? draw(result) : emptyState(words.empty, words.needs, starts),
    );
  }

  show(first);
  return node;
}

export function column(name, label, prefix = "") {
  return { name, label, prefix, control: el("input", { autocomplete: "off" }) };
}

export function choice(name, label, choices) {
  return { name, label, prefix: "", control: select([["", t("Automatic")], ...choices]) };
}
