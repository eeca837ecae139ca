// Each supplier's private link, to copy, replace or revoke.

import { change } from "../common/api.js";
import {
  button,
  card,
  confirm,
  field,
  flag,
  flagRefusal,
  form,
  heading,
  pill,
  submit,
  toast,
} from "../common/controls.js";
import { el, redraw } from "../common/dom.js";
import { t } from "../common/language.js";
import { isSameName, languageSelect, nameField } from "./invite-list.js";

export function linksCard(board, takeRoom) {
  const rows = new Map();
  const names = new Map();
  const listing = el("ul.links");
  const name = el("input", { autocomplete: "off" });
  const spoken = languageSelect();

  async function add() {
    if (!name.value.trim()) return flag(name, t("Give this a name."));
    const supplier = [...names.values()].find((other) => isSameName(other, name.value));
    if (supplier) return flag(name, t("{supplier} already has a room.", { supplier }));
    const invitation = { name: name.value, language: spoken.value };
    try {
      takeRoom(await change("POST", `/tenders/${board.id}/rooms`, invitation));
      if (name.value === invitation.name) name.value = "";
    } catch (error) {
      flagRefusal(error, { name });
    }
  }

  function row({ id, supplier, link }) {
    const path = `/rooms/${id}/link`;

    async function revoke() {
      const note = el(
        "p",
        t("The link stops working at once. The talks are kept, and you can make a new link."),
      );
      if (
        !(await confirm(
          t("Revoke the link for {supplier}?", { supplier }),
          note,
          t("Revoke"),
          "danger",
        ))
      )
        return;
      takeRoom(await change("DELETE", path));
    }

    if (!link) {
      const renew = async () => takeRoom(await change("POST", path));
      const again = button("small", t("Make a new link"), renew, { "data-focus": "link" });
      return [el("b", supplier), el("span", pill("bad", t("Link revoked"))), el(".row", again)];
    }
    const label = t("Link for {supplier}", { supplier });
    const address = el("input", {
      readonly: true,
      value: link,
      "aria-label": label,
      onfocus: () => address.select(),
    });
    return [
      el("b", supplier),
      address,
      el(
        ".row",
        button("small.primary", t("Copy link"), () => copy(address)),
        button("small.quiet", t("Revoke"), revoke, { "data-focus": "link" }),
      ),
    ];
  }

  const advice = t(
    "Send each one their own link, by email or chat. Anyone who has a link can speak in that room, and in no other.",
  );
  const local = /^(127\.|localhost$|\[::1\]$)/.test(
    new URL(board.rooms.find(({ link }) => link)?.link ?? location).hostname,
  );
  return {
    node: card(
      heading(
        "h2",
        t("Private links"),
        advice,
        el("a.button", { href: `#/rooms/${board.id}` }, t("Next: watch the rooms")),
      ),
      local &&
        el(
          "p.notice.waiting",
          t(
            "These links work only on this computer. For people elsewhere, haggler must be started with a public address.",
          ),
        ),
      listing,
      !board.awarded &&
        form(
          "adder",
          add,
          nameField(board.selling, name),
          field(t("Language"), spoken),
          submit(t("Add"), ""),
        ),
    ),
    update(room) {
      if (!rows.has(room.id)) rows.set(room.id, listing.appendChild(el("li")));
      names.set(room.id, room.supplier);
      redraw(rows.get(room.id), room.link, () => row(room));
    },
    remove(id) {
      rows.get(id)?.remove();
      names.delete(id);
    },
  };
}

async function copy(address) {
  address.select();
  // The clipboard's API is missing on a plain-http address in an office network.
  if (navigator.clipboard) await navigator.clipboard.writeText(address.value);
  else document.execCommand("copy");
  toast(t("Link copied"));
}
