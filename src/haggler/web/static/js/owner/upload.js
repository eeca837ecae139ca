// A card for a spreadsheet: empty at first, and then the result of reading it.

import { API, change, get } from "../common/api.js";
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
 * field and a label, and its `options` are made by `typed` and `choice`.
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
    typed("sheet", t("Sheet")),
    typed("encoding", t("Text encoding")),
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
    for (const { name, prefix = "", several, control } of settings) {
      const values = (several ? control.value.split(/[;；]/) : [control.value]).map((text) =>
        text.trim(),
      );
      values.filter(Boolean).forEach((value) => body.append(name, prefix + value));
    }
    fill(failure);
    adjust.hidden = !chosen.size;
    try {
      show(await change("PUT", path, body));
      adjust.open = false;
      node.querySelector("[data-focus=upload]").focus();
    } catch (error) {
      if (!error.expected) throw error;
      fill(failure, el("p.notice.bad", inFormTerms(error.message)));
      adjust.open = true;
    }
  }

  /** The server names its options as the API does, and here they are the form's fields. */
  function inFormTerms(message) {
    return message.replace(/`(\w+)`(?: ([a-z ]+=)HEADER)?/g, (whole, name, prefix) => {
      const option = options.find((one) => one.name === name && one.prefix === prefix);
      return option ? `“${option.label}”` : whole;
    });
  }

  function picker(style, label, name, besideOthers) {
    const use = (file) => {
      if (!besideOthers) chosen.clear();
      return read(chosen.set(name, file), options);
    };
    return filePicker(style, label, SHEETS, use, { "data-focus": "upload" });
  }

  function readExample() {
    chosen.clear();
    return read([["example", "true"]], []);
  }

  async function remove() {
    const note = el("p", t("You can upload it again later."));
    if (!(await confirm(t("Remove this file?"), note, t("Remove"), "danger"))) return;
    await change("DELETE", path);
    chosen.clear();
    adjust.hidden = true;
    // The awarded deals may still make a scorecard.
    show(await get(path, { slow: true }));
  }

  function show(result) {
    const [[mainFile, mainLabel], ...others] = files;
    const actions = result && [
      el("a.button.small", { href: `${API}${path}/report`, target: "_blank" }, t("Full report")),
      picker("small", t("Replace"), mainFile),
      chosen.has(mainFile) && others.map(([name, label]) => picker("small", label, name, true)),
      button("quiet.small", t("Remove"), remove),
    ];
    const warning = (note) => el("p.notice.waiting", inFormTerms(note));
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
      result
        ? [draw(result), result.notes.map(warning)]
        : emptyState(words.empty, words.needs, starts),
    );
  }

  show(first);
  return node;
}

/** What is typed is sent after `prefix`. If there may be `several`, semicolons part them. */
export function typed(name, label, { prefix, several, placeholder } = {}) {
  return {
    name,
    label,
    prefix,
    several,
    control: el("input", { autocomplete: "off", placeholder }),
  };
}

export function choice(name, label, choices) {
  return { name, label, control: select([["", t("Automatic")], ...choices]) };
}
