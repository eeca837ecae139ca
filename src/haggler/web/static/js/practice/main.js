// Choosing an example and a side. The talks themselves are held on the room page.

import { change, get } from "../common/api.js";
import { button, card, field, loading, pill, select } from "../common/controls.js";
import { el, fill } from "../common/dom.js";
import { main, setTitle, setUpFrame } from "../common/frame.js";
import { fromServer, language, t } from "../common/language.js";

const manner = select(
  [
    ["neutral", t("Neutral")],
    ["warm", t("Warm")],
    ["firm", t("Firm")],
  ],
  "neutral",
);

function exampleCard(example) {
  const start = (side) => async () => {
    const body = { example: example.name, side, language, stance: manner.value };
    location.assign(`/room#${(await change("POST", "/practice", body)).token}`);
  };
  const sides = example.parties.map((side) =>
    button("small", t("Play the {side}", { side: fromServer(side) }), start(side)),
  );
  return card(
    el(
      ".row.apart",
      el("h2", fromServer(example.title)),
      pill("idle", example.language === "en" ? "English" : "中文"),
    ),
    el("p.muted", story(example.name)),
    example.parties.length > 2 &&
      el("p.note", t("Practice is between two parties: you play one, and the agent one other.")),
    el(".row", sides),
  );
}

function story(name) {
  return {
    laptops: t("Price, delivery, warranty and payment. A good first negotiation."),
    salary: t("Salary, bonus, holiday and workplace, with another offer in hand."),
    freight: t("A shipper and a carrier renew a contract with five terms to trade."),
    festival: t("An organiser, a council and the residents plan a music festival."),
    steel: t("A builder buys rebar from a steel mill."),
  }[name];
}

function step(title, text) {
  return el("li", el("b", title), el("span.muted", text));
}

function examples(all) {
  const rank = (example) => 2 * (example.language !== language) + (example.name !== "laptops");
  return el(".tiles", all.toSorted((a, b) => rank(a) - rank(b)).map(exampleCard));
}

setUpFrame();
setTitle(t("Practice"));
fill(
  main,
  el(
    ".stack.practice",
    el(
      "header",
      el("h1", t("Practise against the agent")),
      el("p.lead.muted", t("Nothing is at stake, and you need no account.")),
    ),
    el(
      "ol.how",
      step(t("Read your brief"), t("It gives your points and your limits.")),
      step(t("Negotiate"), t("Chat in plain words, or use the offer form.")),
      step(t("Get the debrief"), t("See your score, and the deal that you missed.")),
    ),
    el(
      ".row.apart",
      el("h2", t("Choose an example and a side")),
      field(t("The agent's manner"), manner),
    ),
    loading(get("/examples"), examples),
  ),
);
