// Keeps track of the page's short timers, so that an action can wait for a debounce. It runs in the page's own world.
// While a scenario is recorded, it also tells `saffronTimerFired` what each timer did.
(() => {
  const KEY = Symbol.for("saffron.timers");
  if (window[KEY]) return;
  const SHORTEST = 30; // anything shorter is over before the next action arrives
  const LONGEST = 1000;
  const LONGEST_RECENT = 60_000;
  const set = setTimeout.bind(window);
  const now = performance.now.bind(performance);
  const pending = new Map();
  const firings = new Map(); // since the last input, by key
  const recurring = new Set();
  const recent = new Map(); // the timers of any length that were set since the last input, and not cleared
  let running = null;
  let justCleared = false;
  let inputAt = -Infinity;

  for (const type of ["pointerdown", "click", "keydown", "input", "change"]) {
    addEventListener(type, noteInput, { capture: true, passive: true });
  }

  function noteInput(event) {
    inputAt = now();
    firings.clear();
    recent.clear();
    if (event.isTrusted && !running) observed.clear(); // what is sent next is not the work of a timer that just fired
  }

  const wrap = (owner, name, apply) => (owner[name] = new Proxy(owner[name], { apply }));
  const keyOf = (callback, delay) => `${delay} ${Function.prototype.toString.call(callback).slice(0, 300)}`;

  wrap(window, "setTimeout", (original, self, [callback, wanted, ...rest]) => {
    const delay = Number(wanted) || 0;
    if (typeof callback !== "function") return Reflect.apply(original, self, [callback, wanted, ...rest]);
    const key = keyOf(callback, delay);
    if (running?.key === key || running?.isInterval || firings.get(key) >= 2) recurring.add(key);
    const byInput = running ? running.byInput : now() - inputAt < 100;
    const timer = {
      key,
      delay,
      // A debounce may set itself again for the time that is left, which differs from run to run.
      longest: Math.max(delay, running?.longest ?? 0),
      firesAt: now() + delay,
      byInput,
      debounces: byInput && (justCleared || Boolean(running?.debounces)),
      hasFired: false,
    };
    const id = Reflect.apply(original, self, [
      function (...given) {
        pending.delete(id);
        timer.hasFired = true;
        firings.set(key, (firings.get(key) ?? 0) + 1);
        return run(timer, () => callback.apply(this, given));
      },
      wanted,
      ...rest,
    ]);
    if (timer.longest >= SHORTEST && timer.longest <= LONGEST) pending.set(id, timer);
    if (delay >= SHORTEST && delay <= LONGEST_RECENT && recent.size < 500) recent.set(id, timer);
    return id;
  });

  for (const name of ["clearTimeout", "clearInterval"]) {
    wrap(window, name, (original, self, given) => {
      pending.delete(given[0]);
      recent.delete(given[0]);
      justCleared = true;
      queueMicrotask(() => (justCleared = false));
      return Reflect.apply(original, self, given);
    });
  }

  function run(timer, callback) {
    const report = window.saffronTimerFired && timer.longest >= SHORTEST ? observe(timer) : null;
    running = timer;
    try {
      return callback();
    } finally {
      running = null;
      report?.();
    }
  }

  // Only a recording pays for what follows.
  const observed = new Set<{ urls: string[] }>();
  const values = () => [...document.querySelectorAll("input,textarea,select")].map((field) => field.value).join("\n");
  const nextTask = () =>
    new Promise((done) => {
      const channel = new MessageChannel();
      channel.port1.onmessage = done;
      channel.port2.postMessage(0);
    });

  function observe(timer) {
    const seen = { urls: [], changed: false };
    const before = values();
    const observer = new MutationObserver(() => (seen.changed = true));
    observer.observe(document, {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: ["hidden", "disabled"],
    });
    observed.add(seen);
    return async () => {
      await nextTask(); // a framework draws in a task of its own
      await nextTask();
      observer.disconnect();
      const changed = seen.changed || timer.debounces || values() !== before;
      const recurs = Boolean(timer.isInterval) || recurring.has(timer.key);
      if (changed || seen.urls.length)
        window.saffronTimerFired({ key: timer.key, ms: timer.longest, urls: seen.urls, recurs });
      observed.delete(seen);
    };
  }

  function learn() {
    const asked = (url) => {
      for (const seen of observed) seen.urls.push(URL.parse(url?.url ?? url, document.baseURI)?.href ?? "");
    };
    wrap(window, "fetch", (original, self, given) => (asked(given[0]), Reflect.apply(original, self, given)));
    wrap(
      XMLHttpRequest.prototype,
      "open",
      (original, self, given) => (asked(given[1]), Reflect.apply(original, self, given)),
    );
    wrap(window, "setInterval", (original, self, [callback, delay, ...rest]) => {
      if (typeof callback !== "function") return Reflect.apply(original, self, [callback, delay, ...rest]);
      const timer = { key: keyOf(callback, delay), longest: Number(delay) || 0, isInterval: true };
      const tick = function (...given) {
        return run(timer, () => callback.apply(this, given));
      };
      return Reflect.apply(original, self, [tick, delay, ...rest]);
    });
  }

  const oneOffs = () => [...recent.values()].filter((timer) => !recurring.has(timer.key));
  const secondsOf = (timer) => Math.ceil(timer.delay / 1000);

  Object.defineProperty(window, KEY, {
    value: {
      learn,
      set,
      recentSeconds: () => [...new Set(oneOffs().map(secondsOf))].sort((one, other) => one - other),
      // Whether a timer whose length is not among the `known` ones is yet to fire, by the time `limit`.
      newDue: (known, limit) =>
        oneOffs().some((timer) => !timer.hasFired && timer.firesAt <= limit && !known.includes(secondsOf(timer))),
      // Whether a timer is yet to fire: one of at most `ms`, a debounce, or with `afterInput` any that input set.
      due: (ms, afterInput) =>
        observed.size > 0 ||
        [...pending.values()].some(
          (timer) =>
            !recurring.has(timer.key) && (timer.longest <= ms || timer.debounces || (afterInput && timer.byInput)),
        ),
    },
  });
})();
