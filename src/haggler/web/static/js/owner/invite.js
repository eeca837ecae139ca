// Step 3: choosing who to invite and on what rules, and opening a room for each.

import { change, get } from "../common/api.js";
import {
  card,
  checkbox,
  emptyState,
  field,
  flag,
  flagRefusal,
  form,
  heading,
  select,
  submit,
} from "../common/controls.js";
import { el, fill, redraw } from "../common/dom.js";
import { percent, points, readNumber } from "../common/format.js";
import { t } from "../common/language.js";
import { recall, remember } from "../common/storage.js";
import { verdicts } from "./decision.js";
import { invitedList } from "./invite-list.js";
import { loadEvidence } from "./suppliers.js";

const WAIT_HOURS = 24;

export async function inviteView({ id, signal }) {
  const [mandates, [history, committee]] = await Promise.all([
    get("/mandates", { signal }),
    loadEvidence(signal),
  ]);
  const top = heading(
    "h1",
    t("Choose who to invite"),
    t("Each gets a private room, and cannot see the others. Only one can win."),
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
  const title = el("input", { autocomplete: "off" });
  const company = el("input", { autocomplete: "organization" });
  const rules = rulesCard(signal);
  const who = el("div");
  // A customer has no place in the scorecard, so each side has its own list.
  const suppliers = invitedList(history?.suppliers ?? [], verdicts(committee), false);
  const buyers = invitedList([], new Map(), true);
  let invited;
  let companyTyped = false;

  function followMandate() {
    const chosen = mandates.find((one) => one.id === mandate.value);
    invited = chosen.selling ? buyers : suppliers;
    redraw(who, chosen.selling, () => invited.node);
    title.placeholder = chosen.name;
    if (!companyTyped) company.value = chosen.request?.company ?? recall("owner.buyer", "");
    rules.rehearse(chosen);
  }

  async function open() {
    const names = invited.chosen();
    if (!names.length) return;
    if (!company.value.trim()) {
      flag(company, t("Tell them who they are dealing with."));
      return company.focus();
    }
    const settings = rules.chosen();
    if (!settings) return;
    const body = {
      mandate: mandate.value,
      title: title.value.trim() || undefined,
      buyer: company.value.trim(),
      suppliers: names,
      ...settings,
    };
    try {
      const board = await change("POST", "/tenders", body);
      remember("owner.buyer", body.buyer);
      location.hash = `#/rooms/${board.id}/links`;
    } catch (error) {
      flagRefusal(error, { title, buyer: company, suppliers: invited.name, ...rules.controls });
    }
  }

  mandate.addEventListener("change", followMandate);
  company.addEventListener("input", () => (companyTyped = Boolean(company.value)));
  followMandate();
  const about = el(
    ".tiles",
    field(t("Mandate"), mandate),
    field(t("Title"), title, t("They see this")),
    field(t("Your company's name"), company, t("They see this")),
  );
  const opener = el(".row", submit(t("Open the rooms")));
  return [top, form("stack", open, card(t("The talks"), about), who, rules.node, opener)];
}

function rulesCard(signal) {
  const opening = select([
    ["", t("Let the agent choose")],
    ["true", t("Ask for their price first")],
    ["false", t("Name our price first")],
  ]);
  const disclose = select(
    [
      ["nothing", t("Nothing")],
      ["lead", t("Only that a rival is ahead")],
      ["terms", t("The best rival's terms")],
      ["name", t("The best rival's terms and name")],
    ],
    "lead",
  );
  const usual = () => el("option", { value: "" }, t("The usual one"));
  const agent = el("select", usual());
  const hours = el("input", { inputmode: "decimal", value: WAIT_HOURS });
  const unattended = el(
    ".stack.tight",
    { hidden: true },
    el(
      "p.notice.live",
      t(
        "The best deal is awarded for you, not the first. A deal that cannot be priced in full still waits for you.",
      ),
    ),
    el(
      ".tiles",
      field(
        t("Hours to wait for the others"),
        hours,
        t("The first deal waits this long at most, and then so does the final round."),
      ),
    ),
  );
  const approval = checkbox(t("Hold each deal until I approve it"), {
    checked: true,
    oninput: ({ target }) => (unattended.hidden = target.checked),
  });
  let rehearsing;

  /** The other strategies are listed once the mandate's rehearsal has scored them. */
  async function rehearse(mandate) {
    rehearsing = mandate;
    fill(agent, usual());
    const path = `/mandates/${mandate.id}/rehearsal`;
    const rehearsed = await get(path, { signal, slow: true }).catch(() => null);
    if (!rehearsed || rehearsing !== mandate) return;
    const option = ({ agent: name, deal_rate, utility }) => {
      const results = { agent: name, deals: percent(deal_rate), worth: points(utility) };
      const label = mandate.request
        ? t("{agent}: {deals} deals", results)
        : t("{agent}: {deals} deals, worth {worth}", results);
      return el("option", { value: name }, label);
    };
    agent.append(...rehearsed.agents.map(option));
  }

  function chosen() {
    const wait = unattended.hidden ? undefined : readNumber(hours.value);
    if (Number.isNaN(wait)) {
      flag(hours, t("Enter a number, such as 1200 or 4.5."));
      return hours.focus();
    }
    return {
      agent: agent.value || undefined,
      ask_first: opening.value ? opening.value === "true" : undefined,
      disclose: disclose.value,
      approval: approval.control.checked,
      wait_hours: wait,
    };
  }

  const node = card(
    t("How the agent runs them"),
    el(
      ".tiles",
      field(t("The first price"), opening, t("It asks first when you buy with no usual price")),
      field(t("What those behind are told"), disclose, t("The agent never invents a rival")),
      field(t("Strategy"), agent, t("With its results in the rehearsal")),
    ),
    approval,
    unattended,
  );
  return { node, rehearse, chosen, controls: { wait_hours: hours } };
}
