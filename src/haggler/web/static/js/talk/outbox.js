// What is on its way to a room. It is stored with its key first, and sent in order until the server
// answers, so that neither a lost connection nor a reload loses a message or doubles one. Each entry
// is stored under its own name, so that no tab can overwrite another's.

import { newKey, persist, send } from "../common/api.js";
import { recall, recallAll, remember } from "../common/storage.js";

/** `listener` has `waiting(entries)`, `answered(room, entry)` and `refused(entry, error)`. */
export function outbox(name, token, listener) {
  const place = ({ key }) => `${name}.${key}`;
  // This tab sends what it finds when it opens, and then its own.
  const entries = [...recall(name, []), ...recallAll(`${name}.`).sort((a, b) => a.at - b.at)];
  // The first release stored them all as one list.
  recall(name, []).forEach((entry, at) => remember(place(entry), { ...entry, at }));
  remember(name, null);

  async function drain() {
    while (entries.length) {
      const [entry] = entries;
      const { path, body, key } = entry;
      try {
        listener.answered(await persist(() => send("POST", path, { body, key, token })), entry);
      } catch (error) {
        if (!error.expected) throw error;
        // Another tab, or a view that was left, may have taken it back already.
        if (recall(place(entry))) listener.refused(entry, error);
      }
      remember(place(entries.shift()), null);
      listener.waiting(entries);
    }
  }

  listener.waiting(entries);
  drain();
  return {
    entries,
    /** `shown` stands in the transcript until the server has the message. */
    post(path, body, shown) {
      const at = Math.max(Date.now(), (entries.at(-1)?.at ?? 0) + 1);
      const entry = { path, body, shown, key: newKey(), at };
      remember(place(entry), entry);
      entries.push(entry);
      listener.waiting(entries);
      if (entries.length === 1) drain();
    },
  };
}
