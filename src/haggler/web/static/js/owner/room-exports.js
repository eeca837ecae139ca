// A room's record as files. `about` is its title and its supplier, which name each file.

import { download } from "../common/api.js";
import { button } from "../common/controls.js";
import { el } from "../common/dom.js";
import { t } from "../common/language.js";

export function exportButton(room, about, file, label, kind = "small") {
  const [content, extension] = file.split(".");
  const part = { room: t("private record"), deal: t("deal"), transcript: t("transcript") }[content];
  const save = () => download(`/rooms/${room}/export/${file}`, [...about, part], extension);
  return button(kind, label, save, { "data-focus": "first", title: privacy() });
}

export function exportLinks(room, about, hasDeal, ...others) {
  const one = (file, label) => exportButton(room, about, file, label);
  const files = el(
    ".row",
    one("room.xlsx", "Excel"),
    hasDeal && one("deal.csv", t("Deal CSV")),
    one("transcript.csv", t("Transcript CSV")),
    one("room.json", "JSON"),
    others,
  );
  return el(".stack.tight", files, el("p.note", privacy()));
}

function privacy() {
  return t("Keep these private: they show the agent's reasons.");
}
