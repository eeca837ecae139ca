// What the owner can do to a room in each of its states.

import { change } from "../common/api.js";
import { button, confirm, field } from "../common/controls.js";
import { el } from "../common/dom.js";
import { t } from "../common/language.js";
import { exportButton, exportLinks } from "./room-exports.js";
import { valueOf, wholeOffer } from "./room-offers.js";

function act(room, action, body) {
  return change("POST", `/rooms/${room.id}/${action}`, body);
}

function revokedNote({ link }) {
  return (
    !link &&
    el("p.notice.bad", t("Their link is revoked. They see nothing until you make a new one."))
  );
}

export function awardButton(board, room, takeRoom, label = t("Approve and award")) {
  const { supplier, offer } = room;

  async function award() {
    const advised = board.recommendation;
    const better = advised?.room !== room.id && advised?.offer.worth > offer.worth && advised;
    const rival = better && { supplier: better.supplier, value: valueOf(board, better.offer) };
    const body = [
      wholeOffer(board, offer),
      rival && el("p.notice.waiting", t("{supplier} has offered better terms, {value}.", rival)),
      revokedNote(room),
      el("p", t("This is final, and closes every other room.")),
    ];
    if (await confirm(t("Award to {supplier}?", { supplier }), body, t("Award"), "agree"))
      takeRoom(await act(room, "approve", { offer_id: offer.id }));
  }

  return button("agree", label, award, { "data-focus": "first" });
}

export function reopenButton(board, room, takeRoom) {
  const { supplier, best } = room;

  async function reopen() {
    const body = [
      best && el("p", t("The talks go on from their own best terms, unless a better deal waits.")),
      best ? wholeOffer(board, best) : el("p", t("The talks go on.")),
      revokedNote(room),
    ];
    if (await confirm(t("Reopen the room of {supplier}?", { supplier }), body, t("Reopen")))
      takeRoom(await act(room, "reopen"));
  }

  return button(best ? "primary" : "", t("Reopen"), reopen, { "data-focus": "first" });
}

export function roomActions(board, room, takeRoom) {
  const { id, supplier, status, control, offer } = room;
  const about = [board.title, supplier];
  const small = (label, action, focus) =>
    button("small", label, () => act(room, action).then(takeRoom), { "data-focus": focus });

  async function decline() {
    const reason = el("textarea", { rows: 2 });
    const body = [
      el("p", t("The talks go on.")),
      field(t("A message to {supplier}", { supplier }), reason, t("Optional")),
    ];
    const title = t("Decline the deal with {supplier}?", { supplier });
    if (!(await confirm(title, body, t("Decline"), "danger"))) return;
    const text = reason.value.trim() || undefined;
    takeRoom(await act(room, "decline", { offer_id: offer.id, text }));
  }

  async function close() {
    const note = el("p", t("The talks end with no deal. You can reopen them until the award."));
    const title = t("Close the room of {supplier}?", { supplier });
    if (await confirm(title, note, t("Close room"), "danger")) takeRoom(await act(room, "close"));
  }

  async function remove() {
    const note = el("p", t("Its link and transcript are deleted for good."));
    const title = t("Delete the room of {supplier}?", { supplier });
    if (await confirm(title, note, t("Delete"), "danger")) await change("DELETE", `/rooms/${id}`);
  }

  if (status === "awaiting_approval") {
    return [
      el("p", el("b", t("Terms agreed, {value}.", { value: valueOf(board, offer) }))),
      el(
        ".row",
        awardButton(board, room, takeRoom),
        button("", t("Decline"), decline),
        control === "owner" && small(t("Hand back"), "resume", "second"),
        button("small.quiet", t("Close"), close),
      ),
    ];
  }
  if (status === "awarded") return exportLinks(id, about, true);
  if (status !== "open") {
    return [
      status === "ended" && !board.awarded && el(".row", reopenButton(board, room, takeRoom)),
      exportLinks(id, about, false, button("small.quiet", t("Delete"), remove)),
    ];
  }
  const resume = control === "paused" ? t("Resume") : t("Hand back");
  return el(
    ".row",
    control === "agent"
      ? small(t("Pause"), "pause", "first")
      : small(resume, "resume", control === "paused" ? "first" : "second"),
    control !== "owner" && small(t("Take over"), "take-over", "second"),
    button("small.quiet", t("Close room"), close),
    exportButton(id, about, "room.xlsx", t("Export"), "small.quiet"),
  );
}
