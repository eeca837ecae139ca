// Controls that write straight into a form's draft, and are found again by their place.

import { select } from "../common/controls.js";
import { el } from "../common/dom.js";

/** `draw` rebuilds the controls inside `node`, and `changed` hears of each edit. */
export function editing(node, draw, changed) {
  const control = (place) => node.querySelector(`[data-focus="${CSS.escape(place)}"]`);

  function text(owner, key, place, attributes = {}) {
    const oninput = ({ target }) => (owner[key] = target.value);
    return el("input", {
      value: owner[key],
      "data-focus": place,
      autocomplete: "off",
      oninput,
      ...attributes,
    });
  }

  function choice(owner, key, place, choices) {
    const onchange = ({ target }) => restructure(() => (owner[key] = target.value));
    return select(choices, owner[key], { "data-focus": place, onchange });
  }

  /** Makes a change that adds or removes controls, and then moves the focus to `place`. */
  function restructure(change, place) {
    change();
    draw();
    changed();
    if (place) control(place).focus();
  }

  return { control, text, choice, restructure };
}
