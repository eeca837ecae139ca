// A room's messages. They are only ever added, so a screen reader hears each one once.

import { el, fill } from "../common/dom.js";
import { clock } from "../common/format.js";
import { t } from "../common/language.js";

const NEAR_THE_END = 60;

/** `view` has `isMine(message)`, `author(message)`, `event(message)` and maybe `aside(message)`. */
export function transcript(label, view) {
  const log = el(".messages", { role: "log", "aria-label": label });
  const pending = el(".messages");
  const node = el(".transcript", { tabindex: 0 }, log, pending);
  const shown = new Set();

  // Someone who has scrolled up to read stays where they are.
  let following = true;
  let lastTop = 0;
  const keepUp = () => following && node.scrollTo(0, node.scrollHeight);
  node.addEventListener("scroll", () => {
    const atTheEnd = node.scrollHeight - node.scrollTop - node.clientHeight < NEAR_THE_END;
    following = atTheEnd || (following && node.scrollTop >= lastTop);
    lastTop = node.scrollTop;
  });
  const resizes = new ResizeObserver(keepUp);
  [node, log, pending].forEach((part) => resizes.observe(part));

  function draw(message) {
    const { id, sender, text, at, terms } = message;
    const time = el("time", { datetime: at }, clock(at));
    if (sender === "system")
      return el("p.event", { "data-id": id }, view.event(message) ?? text, " ", time);
    return el(
      view.isMine(message) ? ".message.mine" : ".message",
      { "data-id": id, "data-sender": sender },
      el(
        "p.byline",
        el("b", view.author(message)),
        terms && el("span", t("Offer #{id}", { id })),
        time,
      ),
      el("p.bubble", { dir: "auto" }, el("span", text)),
      view.aside?.(message),
      message.event && el("p.event", view.event(message)),
    );
  }

  return {
    node,
    add(messages) {
      for (const message of messages.filter(({ id }) => !shown.has(id))) {
        let next = null;
        for (let row = log.lastChild; row?.dataset.id > message.id; row = row.previousSibling)
          next = row;
        log.insertBefore(draw(message), next);
        shown.add(message.id);
      }
    },
    showPending(entries) {
      following ||= entries.length > 0;
      const bubble = ({ shown }) =>
        el(
          ".message.mine.pending",
          el("p.byline", t("Sending…")),
          el("p.bubble", { dir: "auto" }, shown),
        );
      fill(pending, entries.map(bubble));
    },
  };
}
