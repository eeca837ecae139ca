// The supplier's room: the standing terms, the chat and the offer form.

import { send } from "../common/api.js";
import { button, card, confirm, pill } from "../common/controls.js";
import { el, redraw } from "../common/dom.js";
import { fromServer, language, t } from "../common/language.js";
import { desk } from "../talk/desk.js";
import { agreedOffer, termsList } from "../talk/terms.js";
import { transcript } from "../talk/transcript.js";
import { briefCard, debriefCard } from "./practice.js";
import { eventText, isOver, state } from "./states.js";

export function supplierRoom(token, first) {
  const { issues, practice } = first;
  const buyer = first.buyer || t("The buyer");
  // A room that was opened in traditional characters stays in them.
  const spoken = first.language.startsWith(language) ? first.language : language;
  const offers = new Map();
  let room = first;

  const log = transcript(t("Conversation"), {
    isMine: ({ sender }) => sender === "supplier",
    author: ({ sender }) =>
      ({ supplier: t("You"), agent: t("Automated agent"), owner: buyer })[sender],
    event: (message) => eventText(message, practice),
  });
  const { box, offer, post } = desk({
    name: `room.${token.slice(-12)}`,
    token,
    issues,
    log,
    asText: (text) => ["/room/messages", { text, offer_id: room.offer?.id, language: spoken }],
    asOffer(terms) {
      showPane("chat", true);
      return ["/room/offers", { terms, language: spoken }];
    },
    answered: take,
  });

  const badge = el("div");
  const standing = el("section.card.standing", {
    "aria-label": t("Standing terms"),
    tabindex: -1,
  });
  const notice = el(".state", { role: "status", tabindex: -1 });
  const tabs = el(".tabs.panes");
  const offerCard = card(t("Make an offer"), offer.node);
  const result = el(".stack");
  const node = el(
    ".room",
    { "data-pane": practice && first.last === 1 ? "brief" : "chat" },
    el(
      "header.title",
      el("div", el("h1", first.title), el("p.note", parties(first, buyer))),
      badge,
    ),
    standing,
    tabs,
    el("section.card.chat", log.node, notice, box.node),
    el(
      ".side.stack",
      el(".stack.offer", offerCard, result),
      practice && el(".brief", briefCard(token, issues)),
    ),
  );

  /** A phone shows one pane at a time, under the standing terms. */
  function showPane(pane, keepFocus) {
    const names = { chat: t("Chat"), offer: offerCard.hidden ? t("Result") : t("Offer form") };
    if (practice) names.brief = t("Your brief");
    node.dataset.pane = pane;
    redraw(tabs, [pane, names], () =>
      Object.entries(names).map(([key, name]) =>
        button("", name, () => showPane(key), {
          "aria-pressed": String(key === pane),
          "data-focus": key,
        }),
      ),
    );
    if (keepFocus && tabs.offsetParent) log.node.focus();
  }

  async function accept({ id, terms }) {
    const title = t("Accept offer #{id}?", { id });
    if (!(await confirm(title, termsList(issues, terms), t("Accept"), "agree"))) return;
    showPane("chat");
    post("/room/accept", { offer_id: id, language: spoken }, t("Accept offer #{id}", { id }));
  }

  function leaving() {
    return agreedOffer(room) ? t("Withdraw from the deal") : t("Leave the talks");
  }

  async function leave() {
    const label = leaving();
    const warning = el("p", t("The talks end with no deal, and you cannot reopen them."));
    if (await confirm(label, warning, t("Leave"), "danger"))
      post("/room/leave", { language: spoken }, label);
  }

  async function download() {
    const file = await send("GET", "/room/export/room.xlsx", { token, blob: true });
    el("a", { href: URL.createObjectURL(file), download: `${first.title}.xlsx` }).click();
  }

  function drawStanding() {
    const { offer: current, status } = room;
    if (!current) return [el("h2", t("No offer is on the table"))];
    const earlier = [...offers.keys()].filter((id) => id < current.id);
    const before = !agreedOffer(room) && offers.get(Math.max(...earlier));
    const label = t("Accept offer #{id}", { id: current.id });
    return [
      el("h2", agreedOffer(room) ? t("Agreed terms") : t("Standing offer")),
      el(".scroller", { tabindex: 0 }, termsList(issues, current.terms, before)),
      status === "open" &&
        button("agree", label, () => accept(current), { "data-focus": "accept" }),
    ];
  }

  function drawResult() {
    const over = isOver(room);
    return [
      over && practice && debriefCard(token, issues),
      el(
        ".row.apart",
        button("quiet.small", t("Download the record"), download, { "data-focus": "download" }),
        !over && button("quiet.small", leaving(), leave),
      ),
    ];
  }

  function take(news) {
    const hadFocus = node.contains(document.activeElement);
    const wasOver = isOver(room);
    log.add(news.messages);
    for (const { id, sender, terms } of news.messages)
      if (terms && sender !== "supplier") offers.set(id, terms);
    // The answer to a retry can be older than what is shown.
    if (news.last >= room.last) room = news;

    const { tone, label, explanation } = state(room);
    redraw(badge, label, () => pill(tone, label));
    redraw(
      notice,
      explanation,
      () => explanation && el(`p.notice.${tone}`, el("b", label), " ", explanation),
    );
    redraw(standing, [room.status, room.offer], drawStanding);
    redraw(result, [isOver(room), leaving()], drawResult);
    offerCard.hidden = box.node.hidden = !["open", "paused"].includes(room.status);
    offer.suggest((room.your_offer ?? room.offer)?.terms);
    showPane(practice && isOver(room) && !wasOver ? "offer" : node.dataset.pane);
    const focused = document.activeElement;
    if (hadFocus && !(node.contains(focused) && focused.offsetParent)) notice.focus();
    return news.last;
  }

  take(first);
  return { node, take };
}

function parties({ practice, supplier }, buyer) {
  return practice
    ? t("Practice. You play: {supplier}", { supplier: fromServer(supplier) })
    : t("{buyer} and {supplier}", { buyer, supplier });
}
