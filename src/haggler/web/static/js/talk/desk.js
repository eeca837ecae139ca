// One person's place at a room: its transcript, a message box and an offer form, with an outbox.

import { toast } from "../common/controls.js";
import { t } from "../common/language.js";
import { composer } from "./composer.js";
import { offerForm } from "./offer-form.js";
import { outbox } from "./outbox.js";
import { termsLine } from "./terms.js";

/** `asText` and `asOffer` give the path and body of a request. `answered` gets each reply. */
export function desk({ name, token, issues, log, asText, asOffer, answered }) {
  const box = composer(`${name}.text`, t("Write a message"), (text) => post(...asText(text), text));
  const propose = (terms) => post(...asOffer(terms), termsLine(issues, terms));
  const offer = offerForm(`${name}.terms`, issues, propose);
  const post = outbox(`${name}.outbox`, token, {
    waiting: log.showPending,
    answered(room, { body }) {
      if (body.terms) offer.settle();
      answered(room);
    },
    refused({ body }, error) {
      if (body.text) box.restore(body.text);
      toast(error.message, "bad");
    },
  });
  return { box, offer, post, propose };
}
