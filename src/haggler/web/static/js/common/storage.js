// What this browser remembers across reloads, and shares between its tabs. A page still works where
// storage is blocked or full.

const PREFIX = "haggler.1."; // 1 is the version of what is stored
const unstored = new Map();

export function recall(name, otherwise = null) {
  if (unstored.has(name)) return unstored.get(name) ?? otherwise;
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(name, value) {
  try {
    if (value == null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unstored.delete(name);
  } catch {
    unstored.set(name, value);
  }
}

export function recallAll(prefix) {
  return namesUnder(prefix).flatMap((name) => recall(name) ?? []);
}

export function forgetAll(prefix) {
  for (const name of namesUnder(prefix)) remember(name, null);
}

function namesUnder(prefix) {
  const names = new Set(unstored.keys());
  try {
    for (const key of Object.keys(localStorage))
      if (key.startsWith(PREFIX)) names.add(key.slice(PREFIX.length));
  } catch {
    // Nothing was stored.
  }
  return [...names].filter((name) => name.startsWith(prefix));
}
