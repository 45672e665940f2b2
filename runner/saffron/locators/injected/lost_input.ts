// Watches the field that was last filled in, for a page that throws the value away when the field is left.
import { submits } from "./controls";
import { plain, wordsOf } from "./text";
import { forget } from "./cache";
import { isInside, parentOf } from "./tree";
import { fieldValueOf } from "./widgets/kinds";
import { shellOf } from "./widgets/select";

type Watched = {
  field: Element;
  before: string;
  entered: string;
  left: boolean;
  lost: boolean | null;
  stop: AbortController;
};

let entry: Watched | null = null;

export function watchEntry(field: Element, before: string) {
  if (entry) judge(entry);
  if (entry?.lost) return;
  if (entry) end(entry);
  const entered = fieldValueOf(field) ?? "";
  const watched = { field, before, entered, left: false, lost: null, stop: new AbortController() };
  entry = entered === before ? null : watched;
  const listening = { signal: watched.stop.signal, capture: true };
  const listen = (type: string, listener) => addEventListener(type, listener, listening);
  field.addEventListener("focusout", () => (watched.left = true), listening);
  // A key, or a button in the field's own box, may rightly clear it.
  listen("keydown", (event) => event.key !== "Tab" && !watched.left && end(watched));
  listen("mousedown", (event) => clearsRightly(event.composedPath()[0], field) && end(watched));
  // The field is judged before the click that left it can reset the form.
  listen("mouseup", () => (forget(), judge(watched), forget()));
}

const clearsRightly = (pressed: Element, field: Element) =>
  !submits(pressed) &&
  (isInside(pressed, shellOf(field)) ||
    pressed.closest("[role=option], [role=listbox], [role=dialog]") !== field.closest("[role=dialog]") ||
    field.ariaExpanded === "true");

function end(watched: Watched) {
  watched.stop.abort();
  watched.lost ??= false;
}

function judge(watched: Watched) {
  if (!watched.left || watched.lost !== null) return;
  const { field, before, entered } = watched;
  // A field for tags empties itself, and shows the value beside it.
  const isShown = () =>
    wordsOf(parentOf(parentOf(field)) ?? field)
      .toLowerCase()
      .includes(plain(entered).toLowerCase());
  watched.lost = field.isConnected && fieldValueOf(field) === before && !(entered && before === "" && isShown());
  end(watched);
}

// A click that submits takes the page away, so the field is left just before it.
export function leaveEntryFor(element: Element) {
  if (entry?.lost === null && !entry.left && submits(element) && entry.field.ariaExpanded !== "true") {
    entry.field.blur();
    entry.left = true;
    forget();
    // A framework may take the value back only a moment later, so a field that still has it stays watched.
    if (fieldValueOf(entry.field) !== entry.before) return false;
  }
  return true;
}

export function isEntryLost() {
  if (entry) judge(entry);
  const lost = entry?.lost === true;
  if (lost) entry = null;
  return lost;
}
