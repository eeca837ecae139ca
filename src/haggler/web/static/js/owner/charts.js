// Small charts. Each repeats its figures in text, so colour is never the only signal.

import { el, svg } from "../common/dom.js";
import { percent, points } from "../common/format.js";
import { t } from "../common/language.js";

/** A bar filled to `share`, with a whisker over `doubt`, a pair of shares. */
export function bar(share, doubt) {
  const whisker = doubt && { left: `${100 * doubt[0]}%`, right: `${100 - 100 * doubt[1]}%` };
  return el(
    "span.bar",
    { "aria-hidden": "true" },
    el("span.filled", { style: { width: `${100 * share}%` } }),
    whisker && el("span.whisker", { style: whisker }),
  );
}

/** `shares` are pairs of a label and its share. */
export function distribution(shares) {
  const most = Math.max(...shares.map(([, share]) => share));
  const rows = shares.map(([label, share]) =>
    el("li", el("span", label), bar(share / (most || 1)), el("span.note", percent(share))),
  );
  return el("ul.distribution", rows);
}

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [340, 150, 28, 30, 10, 20];

/** What each offer was worth to the owner. An offer has `ours`, `round`, `worth` and `summary`. */
export function offersChart(offers, walkAway) {
  const latest = Math.max(0, ...offers.map((offer) => offer.round));
  const rounds = Math.max(4, latest);
  const x = (round) => LEFT + 6 + ((WIDTH - LEFT - RIGHT - 6) * round) / rounds;
  const y = (worth) => TOP + (HEIGHT - TOP - BOTTOM) * (1 - Math.min(1, Math.max(0, worth)));
  const level = (kind, worth) =>
    svg(`line.${kind}`, { x1: LEFT, x2: WIDTH, y1: y(worth), y2: y(worth) });
  const ticks = [...Array(rounds + 1).keys()].filter((at) => at % Math.ceil(rounds / 10) === 0);
  const [ours, theirs] = [true, false].map((side) => offers.filter((one) => one.ours === side));
  const gap = ours.length && theirs.length ? y(theirs.at(-1).worth) - y(ours.at(-1).worth) : 99;

  function series(side, own, away) {
    if (!own.length) return null;
    // An offer stands until the next one, so its line runs level through the rounds between.
    const line = own.flatMap((one, at) => {
      const until = (own[at + 1]?.round ?? latest + 1) - 1;
      return until > one.round ? [one, { ...one, round: until }] : [one];
    });
    const last = line.at(-1);
    // The two labels move apart where the lines meet.
    const shift = Math.abs(gap) < 12 ? (away * (12 - gap)) / 2 : 0;
    const mark = ({ round, worth, summary }) =>
      svg("circle", { cx: x(round), cy: y(worth), r: 3.2 }, svg("title", summary));
    return svg(
      `g.${side}`,
      svg("polyline", { points: line.map((one) => `${x(one.round)},${y(one.worth)}`).join(" ") }),
      own.map(mark),
      svg("text", { x: x(last.round) + 7, y: y(last.worth) + 4 + shift }, points(last.worth)),
    );
  }

  const worths = (own) => own.map((offer) => points(offer.worth)).join(", ") || "–";
  const description = t("Worth to you, out of 100. Your offers: {ours}. Theirs: {theirs}.", {
    ours: worths(ours),
    theirs: worths(theirs),
  });
  return svg(
    "svg.offers",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": description },
    [0, 0.5, 1].map((worth) => [
      level("grid", worth),
      svg("text.level", { x: LEFT - 5, y: y(worth) + 3.5 }, points(worth)),
    ]),
    ticks.map((at) => svg("text.tick", { x: x(at), y: HEIGHT - 4 }, at)),
    level("walk-away", walkAway),
    series("ours", ours, -1),
    series("theirs", theirs, 1),
  );
}

export function offersLegend() {
  return el(
    "ul.legend",
    el("li.ours", t("Your offers")),
    el("li.theirs", t("Their offers")),
    el("li.walk-away", t("Walk-away")),
  );
}

/** A bar for each recent message: up for a warm one, and down for a cold one. */
export function moodChart(valences) {
  const bars = valences.slice(-12).map((valence, at) => {
    const height = Math.max(2, 10 * Math.abs(valence));
    const y = Math.abs(valence) < 0.2 ? 9 : valence > 0 ? 10 - height : 10;
    const tone = valence >= 0.2 ? "warm" : valence <= -0.2 ? "cold" : "even";
    return svg(`rect.${tone}`, { x: 6 * at, y, width: 4, height, rx: 1 });
  });
  return svg("svg.moods", { width: 6 * bars.length, height: 20, "aria-hidden": "true" }, bars);
}
