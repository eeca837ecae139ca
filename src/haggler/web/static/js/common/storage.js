// What this browser remembers across reloads. A page still works where storage is blocked or full.

const PREFIX = "haggler.1."; // 1 is the version of what is stored
const memory = new Map();

export function recall(name, otherwise = null) {
  if (memory.has(name)) return memory.get(name) ?? otherwise;
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(name, value) {
  memory.set(name, value);
  try {
    if (value == null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // It is still in memory.
  }
}

export function forgetAll(prefix) {
  for (const name of memory.keys()) if (name.startsWith(prefix)) memory.delete(name);
  try {
    const stored = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + prefix));
    stored.forEach((key) => localStorage.removeItem(key));
  } catch {
    // Nothing was stored.
  }
}
