// A room's state and events, in words for the supplier. `company` is the other side's name.

import { dayAndTime } from "../common/format.js";
import { t } from "../common/language.js";

export function isOver({ status }) {
  return ["awarded", "lost", "ended"].includes(status);
}

/** An owner who gave no name is known by the name of their party. */
export function companyOf({ buyer }) {
  return (
    new Map([
      ["buyer", t("The buyer")],
      ["seller", t("The seller")],
    ]).get(buyer) ?? buyer
  );
}

export function state(room) {
  const { status, practice } = room;
  const company = { company: companyOf(room) };
  if (room.final && status !== "paused") return finalRound(room);
  const [tone, label, explanation] = {
    open: ["live", t("Open"), ""],
    paused: [
      "waiting",
      t("Paused"),
      t("{company} has paused the talks. What you type is kept until they resume.", company),
    ],
    // It may wait for a person's approval, or only for the other offers.
    awaiting_approval: [
      "waiting",
      t("Awaiting a decision"),
      t("{company} has yet to make the award, so the agreed terms are not final.", company),
    ],
    awarded: practice
      ? ["good", t("Deal"), t("Your debrief is ready.")]
      : ["good", t("Awarded"), t("The deal is final, on the agreed terms.")],
    lost: [
      "idle",
      t("Not awarded"),
      t("{company} has closed these talks. Thank you for taking part.", company),
    ],
    ended: ["idle", t("Closed"), t("The talks have ended with no deal.")],
  }[status];
  return { tone, label, explanation };
}

function finalRound({ status, closes }) {
  const what =
    status === "open"
      ? t("Send your best and final offer.")
      : t("Better your terms in the form, or keep them. They are not final until the award.");
  const when = closes && t("The round closes by {time}.", { time: dayAndTime(closes) });
  const explanation = [what, when].filter(Boolean).join(" ");
  return { tone: "waiting", label: t("Final round"), explanation };
}

export function roundsLeft({ status, round, rounds }) {
  if (!["open", "paused"].includes(status)) return "";
  return t("Rounds left: {left} of {rounds}", { left: Math.max(0, rounds - round), rounds });
}

export function eventText({ event }, room) {
  const company = { company: companyOf(room) };
  return {
    paused: t("{company} paused the talks.", company),
    resumed: t("The talks resumed."),
    taken_over: t("{company} now has a person answering.", company),
    handed_back: t("The automated agent answers again."),
    awaiting_approval: t("The terms are agreed, and wait for the award."),
    approved: room.practice ? t("You have a deal.") : t("The deal is awarded."),
    declined: t("The deal was not approved, and the talks go on."),
    lost: t("This room was not awarded."),
    closed: t("{company} closed the talks.", company),
    withdrawn: t("The agreed terms no longer stand."),
    offer_changed: t("The offer on the table has changed."),
    final_round: t("The final round has begun."),
    reopened: t("{company} reopened the talks.", company),
  }[event];
}
