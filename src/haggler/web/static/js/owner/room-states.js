// A room's state, events and moods, in words for the owner.

import { t } from "../common/language.js";

export function isRunning({ status }) {
  return status === "open" || status === "awaiting_approval";
}

/** With approval off, a deal waits for the other offers, and for the owner only if those end. */
export function awaitsTheOwner(board, { status }) {
  return status === "awaiting_approval" && (board.approval || board.stage === "ready");
}

export function state(board, room) {
  const { status, control, ending } = room;
  const endings = {
    quit: board.selling ? t("Buyer left") : t("Supplier left"),
    deadline: t("Out of rounds"),
    "walked away": t("Agent walked away"),
  };
  const running = {
    agent: ["live", t("Agent in talks")],
    paused: ["waiting", t("Paused")],
    owner: ["live", t("You are speaking")],
  };
  const [tone, label] = {
    open: running[control],
    awaiting_approval: [
      "waiting",
      awaitsTheOwner(board, room) ? t("Awaiting approval") : t("Awaiting other offers"),
    ],
    awarded: ["good", t("Awarded")],
    lost: ["idle", t("Not awarded")],
    ended: ["idle", endings[ending] ?? t("Closed")],
  }[status];
  return { tone, label };
}

export function eventText({ event }) {
  return {
    paused: t("You paused the talks."),
    resumed: t("The talks resumed."),
    taken_over: t("You took over."),
    handed_back: t("You handed back to the agent."),
    awaiting_approval: t("The terms are agreed, and wait for the award."),
    approved: t("The deal is awarded."),
    declined: t("You declined the deal."),
    lost: t("This room was not awarded."),
    closed: t("You closed the talks."),
    withdrawn: t("The agreed terms no longer stand."),
    offer_changed: t("The offer on the table has changed."),
    final_round: t("The final round has begun."),
    reopened: t("You reopened the talks."),
  }[event];
}

export function moodName({ label }) {
  const names = {
    calm: t("Calm"),
    pleased: t("Pleased"),
    frustrated: t("Frustrated"),
    hostile: t("Hostile"),
    worried: t("Worried"),
  };
  return names[label] ?? label;
}
