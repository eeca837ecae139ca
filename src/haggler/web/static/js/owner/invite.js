// Step 3: choosing the suppliers, and opening a room for each.

import { change, get } from "../common/api.js";
import {
  button,
  card,
  checkbox,
  emptyState,
  field,
  flag,
  form,
  heading,
  isEnter,
  select,
  submit,
  table,
} from "../common/controls.js";
import { el, fill } from "../common/dom.js";
import { percent, points } from "../common/format.js";
import { language, t } from "../common/language.js";
import { recall, remember } from "../common/storage.js";
import { verdict, verdicts } from "./decision.js";
import { DEFAULT_AGENT } from "./rehearsal.js";
import { stanceNames } from "./scorecard.js";
import { loadEvidence } from "./suppliers.js";

const MOST_LISTED = 50;

export function languageSelect(attributes) {
  return select(
    [
      ["en", "English"],
      ["zh", "简体中文"],
      ["zh-Hant", "繁體中文"],
    ],
    language,
    attributes,
  );
}

export async function inviteView({ id, signal }) {
  const [mandates, [history, committee]] = await Promise.all([
    get("/mandates", { signal }),
    loadEvidence(signal),
  ]);
  const top = heading(
    "h1",
    t("Choose who to invite"),
    t("Each supplier gets a private room, and cannot see the others. Only one can win."),
  );
  if (!mandates.length) {
    const write = el("a.button.primary", { href: "#/mandates" }, t("Next: your mandate"));
    return [
      top,
      emptyState(
        t("No mandate yet"),
        t("The agent needs to know what you want before it can talk to anyone."),
        write,
      ),
    ];
  }
  const mandate = select(
    mandates.map((one) => [one.id, one.name]),
    id,
  );
  const buyer = el("input", { value: recall("owner.buyer", ""), autocomplete: "organization" });
  const approval = checkbox(t("Hold each deal until I approve it"), { checked: true });
  const agent = agentSelect(mandate, signal);
  const suppliers = supplierPicker(history?.suppliers ?? [], verdicts(committee));

  async function open() {
    const invited = suppliers.chosen();
    if (!invited.length) return;
    if (!buyer.value.trim()) {
      flag(buyer, t("Tell suppliers who they are dealing with."));
      return buyer.focus();
    }
    const body = {
      mandate: mandate.value,
      agent: agent.value,
      buyer: buyer.value.trim(),
      approval: approval.control.checked,
      suppliers: invited,
    };
    const board = await change("POST", "/tenders", body);
    remember("owner.buyer", body.buyer);
    location.hash = `#/rooms/${board.id}/links`;
  }

  return [
    top,
    form(
      "stack",
      open,
      card(t("Suppliers"), suppliers.node),
      card(
        t("The talks"),
        el(
          ".tiles",
          field(t("Mandate"), mandate),
          field(t("Your company's name"), buyer, t("Suppliers see this")),
          field(t("Strategy"), agent, t("With its results in the rehearsal")),
        ),
        el(
          "div",
          approval,
          el("p.note", t("Without this, the first supplier to agree terms wins at once.")),
        ),
      ),
      el(".row", submit(t("Open the rooms"))),
    ),
  ];
}

/** The default agent, and then the others once the chosen mandate's rehearsal has scored them. */
function agentSelect(mandate, signal) {
  const control = select([[DEFAULT_AGENT, DEFAULT_AGENT]]);

  async function list() {
    const id = mandate.value;
    const rehearsed = await get(`/mandates/${id}/rehearsal`, { signal, slow: true }).catch(
      () => null,
    );
    if (!rehearsed || id !== mandate.value) return;
    const option = ({ agent, deal_rate, utility }) => {
      const results = { agent, deals: percent(deal_rate), worth: points(utility) };
      const label = t("{agent}: {deals} deals, worth {worth}", results);
      return el("option", { value: agent, selected: agent === control.value }, label);
    };
    fill(control, rehearsed.agents.map(option));
  }

  mandate.addEventListener("change", list);
  list();
  return control;
}

function supplierPicker(ranked, decided) {
  const entries = ranked.slice(0, MOST_LISTED).map((known) => entry(known.name, known));
  const listing = el("div");
  const name = el("input", { autocomplete: "off" });

  function entry(supplier, known) {
    const label = (what) => ({ "aria-label": `${what}: ${supplier}` });
    const usual = known
      ? t("{stance}, from their record", { stance: stanceNames()[known.stance.tone] })
      : t("Automatic");
    return {
      supplier,
      known,
      box: checkbox(supplier, { oninput: () => flag(name, "") }),
      stance: select([["", usual], ...Object.entries(stanceNames())], "", label(t("Approach"))),
      language: languageSelect(label(t("Language"))),
    };
  }

  function draw() {
    const headings = [
      t("Supplier"),
      t("Score out of 5"),
      decided.size > 0 && t("Committee"),
      t("Approach"),
      t("Language"),
    ];
    const row = ({ supplier, known, box, stance, language }) => [
      box,
      known?.score.toFixed(2) ?? "–",
      decided.size > 0 && (decided.has(supplier) ? verdict(decided.get(supplier)) : "–"),
      stance,
      language,
    ];
    const rows = entries.map((one) => row(one).filter(Boolean));
    fill(listing, entries.length > 0 && table(t("Suppliers"), headings.filter(Boolean), rows));
  }

  function addTyped() {
    const typed = name.value.trim();
    if (!typed) return;
    const same = (other) => other.toLowerCase() === typed.toLowerCase();
    const known = ranked.find((one) => same(one.name));
    if (!entries.some((one) => same(one.supplier)))
      entries.push(entry(known?.name ?? typed, known));
    entries.find((one) => same(one.supplier)).box.control.checked = true;
    name.value = "";
    draw();
  }

  // Here Enter adds the name, and does not open the rooms.
  name.addEventListener("keydown", (event) => {
    if (!isEnter(event)) return;
    event.preventDefault();
    addTyped();
  });
  draw();
  return {
    node: el(
      ".stack.invited.stacked",
      listing,
      el(".adder", field(t("Add a supplier by name"), name), button("", t("Add"), addTyped)),
    ),
    chosen() {
      addTyped();
      const ticked = entries.filter(({ box }) => box.control.checked);
      if (!ticked.length) {
        flag(name, t("Choose at least one supplier."));
        name.focus();
      }
      return ticked.map((one) => ({
        name: one.supplier,
        language: one.language.value,
        stance: one.stance.value || undefined,
      }));
    },
  };
}
