// What is worked out once for each query, and forgotten when it ends.
const caches: Map<unknown, unknown>[] = [];

// A function of one element or text, worked out once for each query.
export function remembered<Value, Key = Element>(read: (key: Key) => Value): (key: Key) => Value {
  const cache = new Map();
  caches.push(cache);
  return (element) => {
    if (!cache.has(element)) cache.set(element, read(element));
    return cache.get(element);
  };
}

export function forget() {
  for (const cache of caches) cache.clear();
}

export const styleOf = remembered((element) => getComputedStyle(element));
export const boxOf = remembered((element) => element.getBoundingClientRect());
export const isLarge = remembered((element) => element.getElementsByTagName("*").length > 4000);
