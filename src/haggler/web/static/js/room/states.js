// A room's state and events, in words for the supplier.

import { t } from "../common/language.js";

export function isOver({ status }) {
  return ["awarded", "lost", "ended"].includes(status);
}

export function state({ status, practice }) {
  const [tone, label, explanation] = {
    open: ["live", t("Open"), ""],
    paused: [
      "waiting",
      t("Paused"),
      t("The buyer has paused the talks. What you type is kept until they resume."),
    ],
    awaiting_approval: [
      "waiting",
      t("Awaiting approval"),
      t("You have agreed terms. They are not final until the buyer approves them."),
    ],
    awarded: practice
      ? ["good", t("Deal"), t("Your debrief is ready.")]
      : ["good", t("Awarded"), t("The deal is final, on the agreed terms.")],
    lost: [
      "idle",
      t("Not awarded"),
      t("The buyer has closed these talks. Thank you for taking part."),
    ],
    ended: ["idle", t("Closed"), t("The talks have ended with no deal.")],
  }[status];
  return { tone, label, explanation };
}

export function eventText({ event }, practice) {
  return {
    paused: t("The buyer paused the talks."),
    resumed: t("The talks resumed."),
    taken_over: t("A person now answers for the buyer."),
    handed_back: t("The automated agent answers again."),
    awaiting_approval: t("The deal is waiting for approval."),
    approved: practice ? t("You have a deal.") : t("The deal is awarded."),
    declined: t("The deal was not approved, and the talks go on."),
    lost: t("This room was not awarded."),
    closed: t("The buyer closed the talks."),
    withdrawn: t("You withdrew from the deal."),
  }[event];
}
