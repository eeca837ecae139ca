// Trades the owner's key for a cookie that scripts cannot read.

import { change } from "../common/api.js";
import { field, flag, form, submit } from "../common/controls.js";
import { el } from "../common/dom.js";
import { t } from "../common/language.js";
import { forgetAll, recall, remember } from "../common/storage.js";

export async function signIn(key) {
  await change("POST", "/session", { key });
  remember("owner.signedIn", true);
}

/** Scripts cannot see the cookie. If it has expired, the server's first answer says so. */
export function mayBeSignedIn() {
  return recall("owner.signedIn", false);
}

export async function signOut() {
  await change("DELETE", "/session");
  forgetAll("owner.");
}

export function signInView(problem, signedIn) {
  const key = el("input", { type: "password", autocomplete: "current-password" });

  async function send() {
    try {
      // People paste the whole link as often as the key in it.
      await signIn(key.value.trim().replace(/^.*#key=/, ""));
      signedIn();
    } catch (error) {
      flag(key, error.message);
      key.focus();
    }
  }

  const hint = t(
    "It is in the link that haggler printed when it started, and in the file owner-key.",
  );
  const node = form(
    "card.narrow.stack.sign-in",
    send,
    el("h1", t("Sign in")),
    el("p.muted", t("Rank your suppliers, set your limits, and let an agent do the haggling.")),
    field(t("Owner's key"), key, hint),
    submit(t("Sign in")),
  );
  flag(key, problem ?? "");
  return node;
}
