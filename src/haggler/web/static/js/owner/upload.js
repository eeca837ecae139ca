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
import { el, fill, uniqueId } from "../common/dom.js";
import { t } from "../common/language.js";

const SHEETS = ".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods";
const STORED = [["again", "true"]];

/**
 * `kind` has the API's `path`, the `words`, and `draw(result, reading)`. Its `files` are pairs of a
 * form field and a label, and its `options` are made by `typed` and `choice`.
 */
export function uploadCard(kind, first) {
  const { path, words, files, draw } = kind;
  const node = card(el("div"));
  const failure = el("div", { role: "alert" });
  // What "Read it again" sends: a file that failed, or else the word to use the stored one.
  let chosen = [];
  const headers = el("datalist", { id: uniqueId() });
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
        ".fields.wide",
        options.map(({ label, control }) => field(label, control)),
      ),
      headers,
      el(".row", submit(t("Read it again"))),
    ),
  );
  const optionFor = (name, prefix) =>
    options.find((one) => one.name === name && one.prefix === prefix);
  const reading = {
    ask(name, prefix) {
      adjust.open = true;
      optionFor(name, prefix).control.focus();
    },
    add(name, values) {
      const { control } = optionFor(name);
      control.value = [control.value, ...values].filter(Boolean).join("; ");
      return read(STORED, options);
    },
  };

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
    chosen = fields;
    adjust.hidden = false;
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
      const option = optionFor(name, prefix);
      return option ? `“${option.label}”` : whole;
    });
  }

  function picker(style, label, name, beside = []) {
    const use = (file) => read([...beside, [name, file]], options);
    return filePicker(style, label, SHEETS, use, { "data-focus": "upload" });
  }

  async function remove() {
    const note = el("p", t("You can upload it again later."));
    if (!(await confirm(t("Remove this file?"), note, t("Remove"), "danger"))) return;
    await change("DELETE", path);
    // The awarded deals may still make a scorecard.
    show(await get(path, { slow: true }));
  }

  function showOptions(result) {
    for (const { name, prefix = "", control } of options) {
      const given = [result?.options[name] ?? []].flat().map(String);
      const own = given.filter((value) => value.startsWith(prefix));
      control.value = own.map((value) => value.slice(prefix.length)).join("; ");
      if (!prefix) continue;
      control.setAttribute("list", headers.id);
      control.placeholder = headerOf(result, prefix.slice(0, -1)) ?? "";
    }
    fill(
      headers,
      result?.headers?.map((value) => el("option", { value })),
    );
  }

  function show(result) {
    // A scorecard of nothing but awarded deals has no id, and no file behind it.
    const stored = Boolean(result?.id);
    chosen = STORED;
    adjust.hidden = !stored;
    showOptions(result);
    const [[mainFile, mainLabel], ...others] = files;
    const actions = result && [
      el("a.button.small", { href: `${API}${path}/report`, target: "_blank" }, t("Full report")),
      picker("small", stored ? t("Replace") : mainLabel, mainFile),
      others.map(([name, label]) => picker("small", label, name, stored ? STORED : [])),
      stored && button("quiet.small", t("Remove"), remove),
    ];
    const warning = (note) => el("p.notice.waiting", inFormTerms(note));
    const starts = [
      picker("primary", mainLabel, mainFile),
      button("", t("Try the example"), () => read([["example", "true"]], [])),
      others.map(([name, label]) => picker("quiet", label, name)),
    ];
    fill(
      node,
      heading("h2", words.title, result ? t("From {source}", result) : words.purpose, actions),
      failure,
      adjust,
      result
        ? [draw(result, reading), result.notes.map(warning)]
        : emptyState(words.empty, words.needs, starts),
    );
  }

  show(first);
  return node;
}

/** The file's own column for a role. `columns` also counts those of the awarded deals. */
export function headerOf(result, role) {
  return result?.headers.find((header) => header === result.columns[role]);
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
