// What the owner can do to a room in each of its states.

import { API, change } from "../common/api.js";
import { button, confirm, field } from "../common/controls.js";
import { el } from "../common/dom.js";
import { points } from "../common/format.js";
import { t } from "../common/language.js";
import { termsList } from "../talk/terms.js";

export function roomActions(board, room, takeRoom) {
  const { id, supplier, status, control, offer } = room;
  const act = (action, body) => change("POST", `/rooms/${id}/${action}`, body).then(takeRoom);
  const small = (label, action, focus) =>
    button("small", label, () => act(action), { "data-focus": focus });

  async function approve() {
    const note = el("p", t("This is final, and closes every other room for this purchase."));
    const body = [termsList(board.issues, offer.terms), note];
    if (await confirm(t("Award to {supplier}?", { supplier }), body, t("Award"), "agree")) {
      await act("approve", { offer_id: offer.id });
    }
  }

  async function decline() {
    const reason = el("textarea", { rows: 2 });
    const body = [
      el("p", t("The talks go on.")),
      field(t("A message to the supplier"), reason, t("Optional")),
    ];
    if (
      await confirm(
        t("Decline the deal with {supplier}?", { supplier }),
        body,
        t("Decline"),
        "danger",
      )
    ) {
      await act("decline", { offer_id: offer.id, text: reason.value.trim() || undefined });
    }
  }

  async function close() {
    const note = el("p", t("The talks end with no deal, and you cannot reopen them."));
    if (
      await confirm(
        t("Close the room of {supplier}?", { supplier }),
        note,
        t("Close room"),
        "danger",
      )
    )
      await act("close");
  }

  async function remove() {
    const note = el("p", t("Its link and transcript are deleted for good."));
    const title = t("Delete the room of {supplier}?", { supplier });
    if (await confirm(title, note, t("Delete"), "danger")) await change("DELETE", `/rooms/${id}`);
  }

  if (status === "awaiting_approval") {
    return [
      el(
        "p",
        el(
          "b",
          t("Terms agreed, worth {worth} out of 100 to you.", { worth: points(offer.worth) }),
        ),
      ),
      el(
        ".row",
        button("agree", t("Approve and award"), approve, { "data-focus": "first" }),
        button("", t("Decline"), decline),
        button("small.quiet", t("Close"), close),
      ),
    ];
  }
  if (status === "awarded") return exportLinks(id, true);
  if (status !== "open") return exportLinks(id, false, button("small.quiet", t("Delete"), remove));
  const file = { href: exported(id, "room.xlsx"), download: true, title: privacy() };
  const resume = control === "paused" ? t("Resume") : t("Hand back");
  return el(
    ".row",
    control === "agent"
      ? small(t("Pause"), "pause", "first")
      : small(resume, "resume", control === "paused" ? "first" : "second"),
    control !== "owner" && small(t("Take over"), "take-over", "second"),
    button("small.quiet", t("Close room"), close),
    el("a.button.small.quiet", file, t("Export")),
  );
}

function exported(room, name) {
  return `${API}/rooms/${room}/export/${name}`;
}

export function exportLinks(room, hasDeal, ...others) {
  const link = (name, label) =>
    el(
      "a.button.small",
      { href: exported(room, name), download: true, "data-focus": "first" },
      label,
    );
  const links = el(
    ".row",
    link("room.xlsx", "Excel"),
    hasDeal && link("deal.csv", t("Deal CSV")),
    link("transcript.csv", t("Transcript CSV")),
    link("room.json", "JSON"),
    others,
  );
  return el(".stack.tight", links, el("p.note", privacy()));
}

function privacy() {
  return t("Keep these private: they show the agent's reasons.");
}
