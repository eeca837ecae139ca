// The box for a message. Enter sends it, and Shift+Enter starts a new line.

import { form, isEnter, submit, toast } from "../common/controls.js";
import { el } from "../common/dom.js";
import { t } from "../common/language.js";
import { recall, remember } from "../common/storage.js";

const MOST_CHARACTERS = 4000;

export function composer(name, label, send) {
  const box = el("textarea", {
    rows: 1,
    "aria-label": label,
    placeholder: label,
    enterkeyhint: "send",
  });

  function write(text) {
    box.value = text;
    remember(name, text || null);
  }

  function sendTyped() {
    const text = box.value.trim();
    // A `maxlength` would cut a pasted message short without a word.
    if ([...text].length > MOST_CHARACTERS) {
      toast(t("A message has at most {count} characters.", { count: MOST_CHARACTERS }), "bad");
    } else if (text) {
      send(text);
      write("");
    }
    box.focus();
  }

  const node = form("composer", sendTyped, box, submit(t("Send")));
  box.value = recall(name, "");
  box.addEventListener("input", () => remember(name, box.value || null));
  box.addEventListener("keydown", (event) => {
    if (!isEnter(event) || event.shiftKey) return;
    event.preventDefault();
    sendTyped();
  });
  return {
    node,
    /** Puts back a message that the server refused. */
    restore: (text) => write([text, box.value].filter(Boolean).join("\n")),
  };
}
