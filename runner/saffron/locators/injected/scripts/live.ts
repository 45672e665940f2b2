// Runs in every frame of a live page. It tells Saffron when the page changes, and what a person does to it.
import { changed, watch } from "../live/changes";
import { elements, mark, report } from "../live/channel";
import { noteSecretFields } from "../live/fields";
import { listenForGestures, setMode } from "../live/gestures";
import { outline, redraw } from "../live/highlight";
import { onPointerMove, onPointerOver } from "../live/hovers";

const SIGNS_OF_CHANGE = ["input", "change", "toggle", "transitionend", "animationend", "hashchange", "popstate"];

if (!window.saffronLive) {
  const listen = (type, listener) => window.addEventListener(type, listener, { capture: true });
  for (const type of ["pointerdown", "focusin"]) listen(type, noteSecretFields);
  for (const type of SIGNS_OF_CHANGE) listen(type, changed);
  listen("scroll", redraw);
  listen("pointerover", onPointerOver);
  listen("pointermove", onPointerMove);
  listenForGestures(listen);

  Object.defineProperty(window, "saffronLive", { value: { elements, passing: false, mark, outline, setMode, watch } });
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  report({ kind: "loaded", how: navigation?.type, linked: document.referrer !== "" }).then(setMode);
}
