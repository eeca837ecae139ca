// One room as the owner sees it: offers over time, mood, the transcript with reasons, and controls.

import { get } from "../common/api.js";
import { button, pill } from "../common/controls.js";
import { el, redraw } from "../common/dom.js";
import { list, points } from "../common/format.js";
import { language, t } from "../common/language.js";
import { desk } from "../talk/desk.js";
import { agreedOffer, termsLine, termsTable } from "../talk/terms.js";
import { transcript } from "../talk/transcript.js";
import { moodChart, offersChart, offersLegend } from "./charts.js";
import { breaches, showLimit } from "./limits.js";
import { roomActions } from "./room-actions.js";
import { eventText, moodName, state } from "./room-states.js";
import { stanceNames } from "./scorecard.js";

export function roomCard(board, id, takeRoom) {
  const known = new Map();
  const [top, chart, terms, actions] = [
    el("header"),
    el("div"),
    el("div"),
    el(".stack.tight.actions"),
  ];
  let room;

  const log = transcript(t("Conversation"), {
    isMine: ({ sender }) => sender !== "supplier",
    author: ({ sender }) =>
      ({ supplier: room.supplier, agent: t("Agent"), owner: t("You") })[sender],
    event: eventText,
    aside,
  });
  const path = `/rooms/${id}/messages`;
  const { box, offer, propose } = desk({
    name: `owner.room.${id}`,
    issues: board.issues,
    log,
    asText: (text) => [path, { text }],
    asOffer: (offered) => [path, { terms: offered }],
    answered: takeRoom,
  });
  const match = button("small", t("Offer their terms"), () => propose(room.their_offer.terms));
  const voice = el(
    ".stack.tight.voice",
    box.node,
    el("details", el("summary", t("Make an offer")), el(".stack.tight", offer.node, match)),
  );
  const node = el(
    "article.card.room-card",
    { tabindex: -1 },
    top,
    chart,
    terms,
    log.node,
    voice,
    actions,
  );

  function drawTop(valences) {
    const { tone, label } = state(room);
    return [
      el(".row.apart", el("h2", room.supplier), pill(tone, label)),
      el(
        ".row.apart.note",
        el(
          "span",
          t("Round {round} of {rounds}", { ...board, ...room }),
          " · ",
          stanceNames()[room.stance.tone],
        ),
        room.mood && el("span.mood", t("Mood"), moodChart(valences), el("b", moodName(room.mood))),
      ),
    ];
  }

  function drawTerms() {
    const columns = agreedOffer(room)
      ? [[t("Agreed"), room.offer.terms]]
      : [
          [t("Your offer"), room.offer?.terms],
          [t("Their offer"), room.their_offer?.terms],
        ];
    const theirs = room.status === "open" && room.their_offer;
    const past = theirs ? breaches(board.limits, theirs.terms) : [];
    const limit = ({ name, ...issue }) => `${name} (${showLimit(issue, board.limits[name])})`;
    const limits = list(board.issues.filter(({ name }) => past.includes(name)).map(limit));
    return [
      termsTable(t("Standing terms"), board.issues, columns),
      limits && el("p.note.past", t("Their offer is past your limit on {limits}.", { limits })),
    ];
  }

  function update(latest, messages) {
    room = latest;
    // The board sends only a room's latest messages.
    if (messages[0]?.id > known.size + 1) get(`/rooms/${id}`).then(takeRoom);
    messages.forEach((message) => known.set(message.id, message));
    log.add(messages);

    const all = [...known.values()].sort((a, b) => a.id - b.id);
    const valences = all.flatMap(({ mood }) => mood?.valence ?? []);
    const offers = plotted(all, board.issues);
    node.ariaLabel = room.supplier;
    node.dataset.status = room.status;
    redraw(top, [state(room), room.round, valences], () => drawTop(valences));
    redraw(chart, offers, () => [offersChart(offers, board.walk_away), offersLegend()]);
    redraw(terms, [room.offer, room.their_offer, room.status], drawTerms);
    redraw(actions, [room.status, room.control, agreedOffer(room)], () =>
      roomActions(board, room, takeRoom),
    );
    voice.hidden = room.control !== "owner" || room.status !== "open";
    match.hidden = !room.their_offer;
    offer.suggest(room.offer?.terms);
  }

  return { node, update };
}

function aside({ reason, mood }) {
  if (reason)
    return el("p.why", el("b", t("Why")), " ", language === "zh" ? reason.text_zh : reason.text);
  return (
    mood && mood.label !== "calm" && pill(mood.valence > 0 ? "good" : "waiting", moodName(mood))
  );
}

/** The offers for the chart. A round begins with each offer of the supplier's. */
function plotted(messages, issues) {
  let round = 0;
  return messages
    .filter(({ terms, sender }) => terms && sender !== "system")
    .map(({ sender, terms, worth }) => ({
      ours: sender !== "supplier",
      round: sender === "supplier" ? ++round : round,
      worth,
      summary: `${points(worth)}: ${termsLine(issues, terms)}`,
    }));
}
