// A room's state, events and moods, in words for the owner.

import { t } from "../common/language.js";

export function state({ status, control, ending, link }) {
  const endings = {
    quit: t("Supplier left"),
    deadline: t("Out of rounds"),
    "walked away": t("Agent walked away"),
  };
  const running = {
    agent: link ? ["live", t("Agent in talks")] : ["bad", t("Link revoked")],
    paused: ["waiting", t("Paused")],
    owner: ["live", t("You are speaking")],
  };
  const [tone, label] = {
    open: running[control],
    awaiting_approval: ["waiting", t("Awaiting approval")],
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
    awaiting_approval: t("The deal is waiting for approval."),
    approved: t("The deal is awarded."),
    declined: t("You declined the deal."),
    lost: t("This room was not awarded."),
    closed: t("You closed the talks."),
    withdrawn: t("The supplier withdrew."),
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
