// Runs in every frame of a live page. It tells Saffron when the page changes, and what a person does to it.
// While recording, a click is held back until its element has been named, and Saffron then makes it again.
(() => {
  if (window.saffronLive) return;
  const DRAG_PIXELS = 12;
  const DOUBLE_CLICK_MS = 300;
  const TYPED_IN =
    "textarea, select, input:not([type=button], [type=submit], [type=reset], [type=image], " +
    "[type=checkbox], [type=radio], [type=file])";
  const MOUSE = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "auxclick", "dblclick", "contextmenu"];
  const SIGNS_OF_CHANGE = ["input", "change", "toggle", "transitionend", "animationend", "hashchange", "popstate"];
  const MARK = "data-saffron-pointed-at";
  const OUTLINE =
    "position: fixed; z-index: 2147483647; pointer-events: none; border-radius: 2px; " +
    "outline: 3px solid #f4a300; outline-offset: 2px; background: #f4a30033";
  const elements = [];
  const secretFields = new Set();
  let mode = null;
  let pressed = null;
  let isHeld = false;
  let byKeyboard = false;
  let lastClick = null;
  let overlay = null;
  let outlined = [];
  let marked = null;

  const report = (gesture) => window.saffronLiveReport(gesture).catch(() => null);
  const idOf = (element) => (elements.includes(element) ? elements.indexOf(element) : elements.push(element) - 1);
  const targetOf = (event) => event.composedPath().find((node) => node instanceof Element);
  const isOverlay = (node) => node === overlay;

  function fieldOf(element) {
    if (!element.isContentEditable) return element.closest(TYPED_IN);
    while (element.parentElement?.isContentEditable) element = element.parentElement;
    return element;
  }

  function isMasked(field) {
    const { webkitTextSecurity = "none", fontFamily } = getComputedStyle(field);
    const isDrawnAsDots = webkitTextSecurity !== "none" || /text-security|password/i.test(fontFamily);
    return isDrawnAsDots || field.type === "password" || /password/.test(field.autocomplete ?? "");
  }

  // A "Show" button unmasks a field, or swaps it for another with the same id or name.
  const identitiesOf = (field) => [field, field.id, field.name].filter(Boolean);
  const isSecret = (field) => isMasked(field) || identitiesOf(field).some((each) => secretFields.has(each));

  function noteSecretFields(event) {
    const roots = event.composedPath().filter((node) => node === document || node instanceof ShadowRoot);
    const fields = roots.flatMap((root) => [...root.querySelectorAll("input, textarea")]);
    for (const identity of fields.filter(isMasked).flatMap(identitiesOf)) secretFields.add(identity);
  }

  // One report is enough until Saffron has read the page again.
  let watching = false;
  const observer = new MutationObserver((records) => {
    const nodesOf = (record) => (record.type === "childList" ? [...record.addedNodes, ...record.removedNodes] : []);
    const isOurs = (record) =>
      record.attributeName === MARK ||
      isOverlay(record.target) ||
      (nodesOf(record).length && nodesOf(record).every(isOverlay));
    if (!records.every((record) => isOurs(record) || isIdle(record, records))) changed();
  });

  // A page that polls writes the same values over and over, or keeps its books in hidden inputs.
  function isIdle({ type, target, attributeName, addedNodes, removedNodes }, records) {
    if (target.matches?.("input[type=hidden]") && attributeName !== "type") return true;
    if (type === "childList") {
      const textIn = (nodes) => [...nodes].map((node) => node.data).join("");
      const isText = [...addedNodes, ...removedNodes].every((node) => node instanceof Text);
      return isText && textIn(addedNodes) === textIn(removedNodes);
    }
    const first = records.find((one) => one.target === target && one.attributeName === attributeName);
    return first.oldValue === (attributeName ? target.getAttribute(attributeName) : target.data);
  }

  function changed() {
    if (!watching) return;
    watching = false;
    observer.disconnect();
    report({ kind: "changed" });
  }

  function watch(root = document) {
    watching = true;
    observer.observe(root, { subtree: true, childList: true, attributeOldValue: true, characterDataOldValue: true });
    for (const element of root.querySelectorAll("*")) {
      if (element.shadowRoot) watch(element.shadowRoot);
    }
  }

  function outline(found, adding = false) {
    outlined = adding ? [...outlined, ...found] : found;
    if (outlined.length === 0) return overlay?.remove();
    overlay ??= document.createElement("x-saffron-outline");
    const boxes = outlined.map((element) => {
      // A styled checkbox's own input has no size.
      const seen = element.getBoundingClientRect().width > 1 ? element : (element.labels?.[0] ?? element.parentElement);
      const { left, top, width, height } = (seen ?? element).getBoundingClientRect();
      const box = document.createElement("x-saffron-box");
      box.style.cssText = `${OUTLINE}; left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
      return box;
    });
    overlay.replaceChildren(...boxes);
    document.documentElement.append(overlay);
  }

  // Gives a selector for an element, until the next call.
  function mark(number) {
    marked?.removeAttribute(MARK);
    marked = elements[number]?.isConnected ? elements[number] : null;
    marked?.setAttribute(MARK, "");
    return marked && `[${MARK}]`;
  }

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
    const [from, to] = [pressed, placeOf(event)];
    pressed = null;
    const keys = { Alt: event.altKey, Control: event.ctrlKey, Meta: event.metaKey, Shift: event.shiftKey };
    const modifiers = Object.keys(keys).filter((key) => keys[key]);
    const isDrag = mode === "record" && Math.hypot(to.x - from.x, to.y - from.y) > DRAG_PIXELS;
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
    if (!mode) return report({ kind: "touched" });
    byKeyboard = true;
    if (mode === "pick") {
      hold(event);
      return event.key === "Escape" && report({ kind: "cancel" });
    }
    const field = fieldOf(target);
    const held = [event.ctrlKey && "Control", event.metaKey && "Meta", event.altKey && "Alt"].filter(Boolean);
    if (["Control", "Meta", "Alt", "Shift", "Tab", "AltGraph", "CapsLock", "Dead"].includes(event.key)) return;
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

  const listen = (type, listener) => window.addEventListener(type, listener, { capture: true });
  for (const type of ["pointerdown", "focusin"]) listen(type, noteSecretFields);
  for (const type of MOUSE) listen(type, onMouse);
  for (const type of SIGNS_OF_CHANGE) listen(type, changed);
  listen("input", onInput);
  listen("keydown", onKey);
  listen("focusin", onFocus);
  listen("dragstart", (event) => pressed && hold(event));
  listen("pointermove", (event) => mode === "pick" && outline([targetOf(event)]));
  listen("scroll", () => outline(outlined));

  function setMode(wanted) {
    [mode, pressed, isHeld] = [wanted, null, false];
    outline([]);
  }

  Object.defineProperty(window, "saffronLive", { value: { elements, passing: false, mark, outline, setMode, watch } });
  const how = performance.getEntriesByType("navigation")[0]?.type;
  report({ kind: "loaded", how, linked: document.referrer !== "" }).then(setMode);
})();
