// What is on its way to a room. It is stored with its key first, and sent in order until the server
// answers, so that neither a lost connection nor a reload loses a message or doubles one.

import { newKey, persist, send } from "../common/api.js";
import { recall, remember } from "../common/storage.js";

/** `listener` has `waiting(entries)`, `answered(room, entry)` and `refused(entry, error)`. */
export function outbox(name, token, listener) {
  const entries = recall(name, []);

  function store() {
    remember(name, entries.length ? entries : null);
    listener.waiting(entries);
  }

  async function drain() {
    while (entries.length) {
      const [entry] = entries;
      const { path, body, key } = entry;
      try {
        listener.answered(await persist(() => send("POST", path, { body, key, token })), entry);
      } catch (error) {
        if (!error.expected) throw error;
        listener.refused(entry, error);
      }
      // A view that was left and opened again drains the same entries.
      if (entries[0] === entry) entries.shift();
      store();
    }
  }

  listener.waiting(entries);
  drain();
  /** `shown` stands in the transcript until the server has the message. */
  return function post(path, body, shown) {
    const idle = entries.push({ path, body, shown, key: newKey() }) === 1;
    store();
    if (idle) drain();
  };
}
