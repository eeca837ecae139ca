// The top of the board: the tender's stage, what to do next, and the figures that sum it up.

import { change } from "../common/api.js";
import { button, confirm, emptyState, figure } from "../common/controls.js";
import { el } from "../common/dom.js";
import { dayAndTime, points, showMoney } from "../common/format.js";
import { t } from "../common/language.js";
import { agreedOffer } from "../talk/terms.js";
import { awardButton, reopenButton } from "./room-actions.js";
import { caveats, figureOf, isPartial, valueOf } from "./room-offers.js";
import { isRunning } from "./room-states.js";

/** `page` has `takeRoom(room)` and `goTo(room)`. */
export function lead(board, rooms, page) {
  if (!rooms.length) return emptyState(t("No rooms yet"), t("Add one under Private links."));
  const winner = rooms.find(({ status }) => status === "awarded");
  if (winner) {
    const deals = el("a", { href: "#/deals" }, t("Export the deal and record how it goes"));
    return el("p.notice.good", el("b", t("Awarded to {supplier}", winner)), " · ", deals);
  }
  const advised = rooms.find(({ id }) => id === board.recommendation?.room);
  const running = rooms.filter(isRunning);
  const [headline, action] = advised
    ? advice(board, advised, page)
    : [running.length ? t("No offer is within your mandate yet.") : t("Every room has ended.")];
  return el(
    "section.card.stack.tight.next",
    { "aria-label": t("What to do next") },
    stages(board),
    el(
      ".heading",
      el("div", el("h2", headline), el("p.muted", progress(board, running))),
      el(".row", board.stage === "open" && running.length > 0 && finalButton(board), action),
    ),
    advised && caveats(board, board.recommendation.offer),
    rooms.some(({ questions }) => questions.length) && questionsNotice(rooms, page),
  );
}

function stages({ stage }) {
  const names = { open: t("Bargaining"), final: t("Final round"), ready: t("Ready to award") };
  const step = ([key, name]) => el("li", { "aria-current": key === stage && "step" }, name);
  return el("ol.stages", Object.entries(names).map(step));
}

function advice(board, room, { takeRoom, goTo }) {
  const { action, supplier, offer } = board.recommendation;
  const words = { supplier, value: valueOf(board, offer) };
  const award = (label) => agreedOffer(room) && awardButton(board, room, takeRoom, label);
  if (action === "approve")
    return [t("{supplier} has the best deal, {value}.", words), award(t("Award this deal"))];
  if (action === "review") {
    const headline = t("{supplier} has agreed terms that cannot be priced in full.", words);
    return [headline, award(t("Review this deal"))];
  }
  if (action === "reopen") {
    const headline = t("{supplier} made an offer within your mandate, {value}.", words);
    return [headline, reopenButton(board, room, takeRoom)];
  }
  return [
    t("{supplier} has the best offer, {value}. It is not yet agreed.", words),
    button("", t("Go to the room"), () => goTo(room), { "data-focus": "go" }),
  ];
}

function progress({ stage, closes }, running) {
  if (!running.length) return "";
  const count = (wanted) => ({ count: running.filter(wanted).length });
  const time = closes && { time: dayAndTime(closes) };
  const sentences = {
    open: [
      t(
        "Rooms still bargaining: {count}.",
        count(({ status }) => status === "open"),
      ),
      time && t("The final round begins by {time}.", time),
    ],
    final: [
      t(
        "Final offers still due: {count}.",
        count(({ final }) => final),
      ),
      time && t("The round closes by {time}.", time),
    ],
    ready: [t("The bidding is over, and the decision is yours.")],
  }[stage];
  return sentences.filter(Boolean).join(" ");
}

function finalButton(board) {
  async function ask() {
    const note = el("p", t("Everyone who is still in the running is asked for one last offer."));
    if (await confirm(t("Ask for best and final offers?"), note, t("Ask them")))
      await change("POST", `/tenders/${board.id}/final-round`);
  }
  return button("", t("Ask for best and final offers"), ask, { "data-focus": "final" });
}

function questionsNotice(rooms, { goTo }) {
  const asking = rooms.filter(({ questions }) => questions.length);
  const count = asking.flatMap(({ questions }) => questions).length;
  return el(
    "p.notice.waiting.row.apart",
    t("Questions for you: {questions}", { questions: count }),
    button("small", t("Answer"), () => goTo(asking[0], ".questions textarea"), {
      "data-focus": "answer",
    }),
  );
}

export function overview(board, rooms) {
  const those = (wanted) => rooms.filter(({ status }) => status === wanted).length;
  const live = rooms.filter((room) => isRunning(room) || room.status === "awarded");
  const [leader] = live.filter(({ best }) => best).sort((a, b) => b.best.worth - a.best.worth);
  const none = live.some(({ their_offer }) => their_offer)
    ? t("None within your mandate")
    : t("No offers yet");
  const partial = leader && isPartial(board, leader.best);
  return [
    figure(t("In talks"), those("open"), t("of {count} invited", { count: rooms.length })),
    figure(t("Deals waiting"), those("awaiting_approval")),
    figure(
      t("Best on the table"),
      leader ? figureOf(board, leader.best) : "–",
      partial ? t("{supplier}, not priced in full", leader) : (leader?.supplier ?? none),
    ),
    board.currency
      ? figure(t("Your limit"), showMoney(board.currency, Number(board.worst_total)))
      : figure(t("Walk-away"), points(board.walk_away), t("worth to you, out of 100")),
  ];
}
