// Reports all that the page finds when it arrives. A click then leaves the traces that `?leave=` names.
const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
const loaded = (element) => new Promise((resolve) => (element.onload = element.onerror = resolve));
const text = async (url, options) => (await fetch(url, options)).text();
const elsewhere = location.origin.replace("127.0.0.1", "localhost");

async function include(tag, src) {
  const element = Object.assign(document.createElement(tag), { src });
  await loaded(document.body.appendChild(element));
  return element;
}

async function answerOfScript(src) {
  await include("script", src);
  return window.answer;
}

const answerOfWorker = (src) =>
  new Promise((resolve) => (new SharedWorker(src).port.onmessage = (event) => resolve(event.data)));

// Each of these says "left" once the cookie "left" is set, and may be cached.
const CACHED = {
  data: () => text("/cached/data"),
  staleData: () => text("/cached/stale", { cache: "force-cache" }),
  document: async () => (await include("iframe", "/cached/document")).contentDocument.body.textContent,
  redirect: async () => (await fetch("/cached/redirect")).url,
  validatedData: () => text("/cached/validated"),
  workerData: () => answerOfWorker("/fetching.js"),
  workerScript: () => answerOfWorker("/cached/worker.js"),
  workerImport: () => answerOfWorker("/importing.js"),
  workerAsScript: () => answerOfScript("/cached/worker.js"),
  workerFont: () => answerOfWorker("/font.js"),
  query: () => text("/cached/query?a=*"),
  queryAsScript: () => answerOfScript("/cached/query?a=*"),
  privateScript: () => answerOfScript("/cached/private.js"),
  silentScript: () => answerOfScript("/cached/silent.js"),
  varyingScript: () => answerOfScript("/cached/varying.js"),
  cookieScript: () => answerOfScript("/cached/sets-cookie.js"),
  bareScript: () => answerOfScript("/cached/bare.js"),
  bareScriptAsData: async () => JSON.parse((await text("/cached/bare.js", { cache: "force-cache" })).match(/".*"/)),
  preflight: () => text(`${elsewhere}/api`, { method: "PUT" }),
  workerPreflight: () => new Promise((told) => (new Worker("/putting.js").onmessage = (event) => told(event.data))),
  image: async () => (await include("img", "/cached/image.svg")).naturalWidth,
};

const WIPEABLE = {
  cookies: async () => {
    document.cookie = "partitioned=1; Secure; SameSite=None; Partitioned";
    await text("/http-only");
  },
  storage: () => (localStorage.left = localStorage.token = sessionStorage.left = window.name = "left"),
  history: () => history.pushState({ left: true }, "", "#left"),
  indexedDB: () => done(indexedDB.open("left")),
  cacheStorage: () => caches.open("left"),
  files: async () => (await navigator.storage.getDirectory()).getFileHandle("left", { create: true }),
  bucket: () => navigator.storageBuckets.open("left"),
  lock: () => new Promise((held) => navigator.locks.request("left", () => new Promise(() => held()))),
  channel: () => {
    const channel = new BroadcastChannel("room");
    setInterval(() => channel.postMessage("left"), 1);
  },
  worker: () => new Promise((started) => (new Worker("/worker.js").onmessage = started)),
  sharedWorker: () => new Promise((on) => (new SharedWorker("/shared.js", { extendedLifetime: true }).port.onmessage = on)),
  unload: () => {
    addEventListener("beforeunload", (event) => event.preventDefault());
    addEventListener("pagehide", () => {
      localStorage.late = sessionStorage.late = window.name = document.cookie = "late=1";
      navigator.sendBeacon("/late");
      fetch("/late", { keepalive: true });
      new Image().src = "/late?image";
    });
  },
};

const LASTING = {
  serviceWorker: () => navigator.serviceWorker.register("/service.js"),
  popup: () => open("/left"),
  secondOrigin: () => include("iframe", `${elsewhere}/other`),
  download: () => Object.assign(document.createElement("a"), { href: "/other", download: "left" }).click(),
  clientHints: () => text("/hints"),
  hsts: () => include("img", `${elsewhere}/hsts`),
  httpAuth: () => {
    const request = new XMLHttpRequest();
    request.open("GET", "/basic", true, "ada", "left");
    request.send();
    return loaded(request);
  },
  permission: () => new Promise((answered) => navigator.geolocation.getCurrentPosition(answered, answered)),
  beacon: () => navigator.sendBeacon("/late"),
  deferredFetch: () => fetchLater("/late"),
  beaconOnTheWay: () => {
    addEventListener("pagehide", () => navigator.sendBeacon("/late"));
    location.assign("/left");
    return new Promise(() => {});
  },
};

async function look(names) {
  const heard = [];
  new BroadcastChannel("room").onmessage = (event) => heard.push(event.data);
  const files = await navigator.storage.getDirectory();
  const found = {
    cookie: document.cookie,
    local: { ...localStorage },
    session: { ...sessionStorage },
    name: window.name,
    history: [history.length, history.state, navigation.entries().length, document.referrer],
    databases: await indexedDB.databases(),
    caches: await caches.keys(),
    files: await Array.fromAsync(files.keys()),
    buckets: await navigator.storageBuckets.keys(),
    locks: await navigator.locks.query(),
    serviceWorkers: (await navigator.serviceWorker.getRegistrations()).length,
    hovered: document.querySelectorAll(":hover").length,
    window: [innerWidth, innerHeight, scrollY, navigator.onLine, document.hasFocus()],
    initScript: Symbol.for("saffron.timers") in window,
    year: new Date().getFullYear(),
    permission: (await navigator.permissions.query({ name: "geolocation" })).state,
    heard,
  };
  for (const name of names) found[name] = await CACHED[name]();
  await text("/found", { method: "POST", body: JSON.stringify(found) });
}

addEventListener("load", async () => {
  const query = new URLSearchParams(location.search);
  const all = { ...WIPEABLE, ...LASTING, ...CACHED };
  await look(query.getAll("read"));
  const button = document.querySelector("button");
  button.onclick = async () => {
    document.cookie = "left=1; max-age=999";
    for (const name of query.getAll("leave")) await all[name]();
    button.textContent = "Traces left";
  };
  button.hidden = false;
});
