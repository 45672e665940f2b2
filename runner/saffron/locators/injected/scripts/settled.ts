const MOST_ROUNDS = 15;
const ENTRANCE_MS = 100;

// What fades or slides in cannot be seen yet.
function isStarting(animation: Animation) {
  const { delay, localTime } = animation.effect.getComputedTiming();
  return animation.playState !== "finished" && Number(localTime) < delay + ENTRANCE_MS;
}

// Lets the page's timers fire and the page draw, then answers whether it has loaded and nothing in it is busy.
export default async ({ timerMs, afterInput, known, limitMs }) => {
  const timers = window[Symbol.for("saffron.timers")];
  const later = timers?.set ?? setTimeout.bind(window);
  // An absence waits for the timers that were not set when it was recorded.
  const limit = performance.now() + limitMs;
  for (let waited = 0; known && timers?.newDue(known, limit) && waited < limitMs; waited += 10) {
    await new Promise((done) => later(done, 10));
  }
  if (timerMs || afterInput) {
    // A chain of timers that has not ended by then is an animation or a clock.
    for (let waited = 0; timers?.due(timerMs, afterInput) && waited < 3500; waited += 10) {
      await new Promise((done) => later(done, 10));
    }
  }
  // Two frames let the page draw what it has just received. The timer covers a tab that draws no frames.
  const twoFrames = () =>
    new Promise((done) => {
      requestAnimationFrame(() => requestAnimationFrame(done));
      later(done, 100);
    });
  // A library takes several frames to open a dialog, so an absence goes on waiting while the page changes.
  let hasChanged = false;
  const observer = new MutationObserver(() => (hasChanged = true));
  if (afterInput) observer.observe(document, { subtree: true, childList: true, attributes: true });
  for (let round = 0; round < MOST_ROUNDS; round++) {
    hasChanged = false;
    await twoFrames();
    if (!afterInput || !(hasChanged || document.getAnimations().some(isStarting))) break;
  }
  observer.disconnect();
  const busy = [...document.querySelectorAll("[aria-busy=true]")].some(
    (element) => element.checkVisibility?.() ?? true,
  );
  return document.readyState === "complete" && !busy;
};
