// Reports a person's clicks and keys. While recording, a click is held back until its element has been named, and
// Saffron then makes it again.
import { idOf, report, targetOf } from "./channel";
import { fieldOf, isSecret } from "./fields";
import { outline } from "./highlight";
import { takeHoversFor, watchHovers } from "./hovers";
import { linesOf, seenAt } from "./picker";

const DRAG_PIXELS = 12;
const DOUBLE_CLICK_MS = 300;
const MOUSE = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "auxclick", "dblclick", "contextmenu"];
const MODIFIERS = ["Control", "Meta", "Alt", "Shift", "AltGraph", "CapsLock", "Dead"];
const MOST_LINES = 20;
let mode = null;
let pressed = null;
let isHeld = false;
let byKeyboard = false;
let lastClick = null;

function hold(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

const placeOf = (event) => ({ element: idOf(targetOf(event)), x: event.clientX, y: event.clientY });

function onMouse(event) {
  const target = targetOf(event);
  if (!event.isTrusted || !target) return;
  if (!mode) return event.type === "pointerdown" && report({ kind: "touched" });
  if (event.type === "pointerdown") byKeyboard = false;
  // Saffron's own click cannot be told from a person's second one. Whichever comes first passes, so none is lost.
  if (event.type === "pointerdown" && window.saffronLive.passing) {
    [window.saffronLive.passing, isHeld] = [false, false];
    return;
  }
  if (mode === "record" && event.type === "click" && byKeyboard) {
    // Enter in a field also clicks its form's button.
    if (!target.matches(":focus") || fieldOf(target)) return;
    hold(event);
    return report({ kind: "activate", element: idOf(target) });
  }
  if (mode === "record" && event.type === "pointerdown") {
    for (const { opener, ...hover } of takeHoversFor(target))
      report({ kind: "hover", element: idOf(opener), ...hover });
  }
  const field = mode === "record" && fieldOf(target);
  if (field && event.type === "pointerdown") {
    isHeld = false;
    return report({ kind: "focus", element: idOf(field), isReadOnly: field.readOnly === true });
  }
  // A press in a field was let through, and a list may have opened under the pointer since.
  if (event.type === "pointerdown") [pressed, isHeld] = [placeOf(event), true];
  if (!isHeld) return;
  hold(event);
  if (event.type !== "pointerup" || !pressed) return;
  if (mode === "pick") {
    const seen = seenAt(event);
    return report({ kind: "click", element: idOf(seen), lines: linesOf(seen).slice(0, MOST_LINES) });
  }
  const [from, to] = [pressed, placeOf(event)];
  pressed = null;
  const keys = { Alt: event.altKey, Control: event.ctrlKey, Meta: event.metaKey, Shift: event.shiftKey };
  const modifiers = Object.keys(keys).filter((key) => keys[key]);
  const isDrag = Math.hypot(to.x - from.x, to.y - from.y) > DRAG_PIXELS;
  const button = ["left", "middle", "right"][event.button] ?? "left";
  const isSecond = lastClick?.element === from.element && event.timeStamp - lastClick.at < DOUBLE_CLICK_MS;
  lastClick = isSecond ? null : { element: from.element, at: event.timeStamp };
  const count = isSecond ? 2 : 1;
  report(isDrag ? { kind: "drag", ...from, to } : { kind: "click", ...from, button, modifiers, count });
}

function onInput(event) {
  const target = targetOf(event);
  // A script's own events are not a person's, except that choosing from the editor's list is done by script.
  if (mode !== "record" || !(event.isTrusted || target.matches("select:focus"))) return;
  if (target.type === "file") return report({ kind: "upload", element: idOf(target), value: target.files[0]?.name });
  const field = fieldOf(target);
  if (!field) return;
  const element = idOf(field);
  if (field instanceof HTMLSelectElement) {
    return report({ kind: "select", element, options: [...field.selectedOptions].map((option) => option.label) });
  }
  const secret = isSecret(field);
  // An editor of rich text draws what was typed only after this event.
  const read = () => report({ kind: "fill", element, secret, value: field.value ?? field.innerText.trim() });
  if (field.isContentEditable) queueMicrotask(read);
  else read();
}

function onKey(event) {
  const target = targetOf(event);
  if (!event.isTrusted || event.isComposing || !target) return;
  if (!mode) return !MODIFIERS.includes(event.key) && report({ kind: "touched" });
  byKeyboard = true;
  takeHoversFor(null);
  if (mode === "pick") {
    hold(event);
    return event.key === "Escape" && report({ kind: "cancel" });
  }
  const field = fieldOf(target);
  const held = [event.ctrlKey && "Control", event.metaKey && "Meta", event.altKey && "Alt"].filter(Boolean);
  if (MODIFIERS.includes(event.key) || event.key === "Tab") return;
  if (field) {
    const isOneLine = field instanceof HTMLInputElement;
    const walksList = /^Arrow(Up|Down)$/.test(event.key) && field.matches("[role=combobox], [aria-autocomplete]");
    const submits = event.key === "Enter" && (isOneLine || held.length > 0);
    if (!submits && !walksList && event.key !== "Escape") return; // it only edits the value
  } else if (["Enter", " "].includes(event.key) && target.matches("a[href], button, input, summary")) {
    return; // the click follows
  }
  const key = [...held, event.shiftKey && event.key.length > 1 && "Shift", event.key === " " ? "Space" : event.key];
  report({ kind: "key", key: key.filter(Boolean).join("+"), element: field && idOf(field) });
}

function onFocus(event) {
  const target = targetOf(event);
  const field = mode === "record" && target && fieldOf(target);
  if (field) report({ kind: "enter", element: idOf(field) });
}

export function listenForGestures(listen) {
  for (const type of MOUSE) listen(type, onMouse);
  listen("input", onInput);
  listen("keydown", onKey);
  listen("focusin", onFocus);
  listen("dragstart", (event) => pressed && hold(event));
  listen("pointermove", (event) => mode === "pick" && outline([seenAt(event)]));
}

export function setMode(wanted) {
  [mode, pressed, isHeld] = [wanted, null, false];
  outline([]);
  watchHovers(mode === "record");
}
