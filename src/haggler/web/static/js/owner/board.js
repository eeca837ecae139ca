// Step 4: the rooms of one purchase, side by side and live.

import { change, follow, get } from "../common/api.js";
import {
  button,
  checkbox,
  confirm,
  emptyState,
  figure,
  heading,
  toast,
} from "../common/controls.js";
import { el, fill, redraw } from "../common/dom.js";
import { points } from "../common/format.js";
import { setTitle } from "../common/frame.js";
import { t } from "../common/language.js";
import { agreedOffer } from "../talk/terms.js";
import { breaches } from "./limits.js";
import { linksCard } from "./links.js";
import { roomCard } from "./room-card.js";

export async function boardView({ id, tab, signal }) {
  const path = `/tenders/${id}`;
  const board = await get(path, { signal });
  const showsLinks = tab === "links";
  const rooms = new Map();
  const cards = new Map();
  const grid = el(".rooms.shortened");
  const figures = el(".figures.overview");
  const news = el("div", { role: "status" });
  const links = linksCard(board, takeRoom);

  function takeRoom(room) {
    // The answer to a retry can be older than what is shown.
    if (!(room.last < rooms.get(room.id)?.last)) rooms.set(room.id, room);
    if (showsLinks) return links.update(rooms.get(room.id));
    if (!cards.has(room.id)) {
      cards.set(room.id, roomCard(board, room.id, takeRoom));
      grid.append(cards.get(room.id).node);
    }
    cards.get(room.id).update(rooms.get(room.id), room.messages);
  }

  function takeBoard({ room_ids, rooms: changed, version }) {
    changed.forEach(takeRoom);
    const kept = new Set(room_ids);
    for (const gone of [...rooms.keys()].filter((room) => !kept.has(room))) {
      rooms.delete(gone);
      cards.get(gone)?.node.remove();
      links.remove(gone);
    }
    const all = [...rooms.values()];
    const waiting = all.filter(({ status }) => status === "awaiting_approval").length;
    const winner = all.find(({ status }) => status === "awarded")?.supplier;
    fill(
      figures,
      overview(board, all, (room) => cards.get(room.id).node.focus()),
    );
    news.classList.toggle("unseen", !winner && all.length > 0);
    redraw(news, [waiting, winner, all.length > 0], () => banner(waiting, winner, all.length));
    setTitle(waiting ? `(${waiting}) ${board.title}` : board.title);
    return version;
  }

  async function remove() {
    const note = el("p", t("Its rooms, links and transcripts are deleted for good."));
    if (!(await confirm(t("Delete this negotiation?"), note, t("Delete"), "danger"))) return;
    await change("DELETE", path);
    location.hash = "#/rooms";
  }

  follow(path, takeBoard(board), takeBoard, { signal }).catch((error) => {
    if (signal.aborted) return;
    // It was deleted, here or in another tab.
    if (error.code === "not_found") location.hash = "#/rooms";
    else toast(error.message, "bad");
  });
  const tabLink = (label, suffix, current) =>
    el("a.button", { href: `#/rooms/${id}${suffix}`, "aria-current": current && "page" }, label);
  const tabs = el(
    ".tabs",
    tabLink(t("Live rooms"), "", !showsLinks),
    tabLink(t("Private links"), "/links", showsLinks),
  );
  const rule = board.approval
    ? t("No deal is final until you approve it.")
    : t("The first deal is awarded at once.");
  const inFull = checkbox(t("Show the agent's messages in full"), {
    oninput: ({ target }) => grid.classList.toggle("shortened", !target.checked),
  });
  const key = el(
    ".row.apart.note",
    t("Charts show what each offer is worth to you, round by round."),
    inFull,
  );
  return [
    heading("h1", board.title, rule, tabs),
    news,
    showsLinks ? links.node : [figures, el(".stack.tight", key, grid)],
    el(".row.end", button("quiet", t("Delete this negotiation"), remove)),
  ];
}

function overview(board, rooms, goTo) {
  const running = rooms.filter(({ status }) =>
    ["open", "awaiting_approval", "awarded"].includes(status),
  );
  const bids = running.map((room) => ({
    supplier: room.supplier,
    ...(agreedOffer(room) ?? room.their_offer),
  }));
  const [best] = bids
    .filter(({ terms }) => terms && !breaches(board.limits, terms).length)
    .sort((a, b) => b.worth - a.worth);
  const none = bids.some(({ terms }) => terms) ? t("None within your limits") : t("No offers yet");
  const those = (wanted) => rooms.filter(({ status }) => status === wanted);
  const waiting = those("awaiting_approval");
  const [ready] = waiting.sort((a, b) => b.offer.worth - a.offer.worth);
  return [
    figure(t("In talks"), those("open").length, t("of {count} invited", { count: rooms.length })),
    figure(
      t("Awaiting approval"),
      waiting.length,
      ready
        ? button("quiet.small", t("Go to the best"), () => goTo(ready), { "data-focus": "best" })
        : t("for you to decide"),
    ),
    figure(
      t("Best on the table"),
      best ? points(best.worth) : "–",
      best?.supplier ?? none,
    ),
    figure(t("Walk-away"), points(board.walk_away), t("worth to you, out of 100")),
  ];
}

function banner(waiting, winner, count) {
  if (!count) return emptyState(t("No rooms yet"), t("Add a supplier under Private links."));
  if (winner) {
    const deals = el("a", { href: "#/deals" }, t("Export the deal and record how it goes"));
    return el(
      "p.notice.good",
      el("b", t("Awarded to {supplier}", { supplier: winner })),
      " · ",
      deals,
    );
  }
  return waiting > 0 && el("p", t("Awaiting your approval: {waiting}", { waiting }));
}
