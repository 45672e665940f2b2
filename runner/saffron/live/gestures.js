// Runs in every frame of a live page. It tells Saffron when the page changes, and what a person does to it.
// While recording, a click is held back until its element has been named, and Saffron then makes it again.
(() => {
  if (window.saffronLive) return;
  const DRAG_PIXELS = 12;
  const DOUBLE_CLICK_MS = 300;
  const TYPED_IN = "textarea, select, input:not([type=button], [type=submit], [type=reset], [type=image], " +
    "[type=checkbox], [type=radio], [type=file])";
  const MOUSE = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "auxclick", "dblclick", "contextmenu"];
  const SIGNS_OF_CHANGE = ["input", "change", "toggle", "transitionend", "animationend", "hashchange", "popstate"];
  const elements = [];
  const passwords = new WeakSet();
  let mode = null;
  let pressed = null;
  let isHeld = false;
  let lastClick = null;
  let outline = null;

  const report = (gesture) => window.saffronLiveReport(gesture).catch(() => null);
  const idOf = (element) => (elements.includes(element) ? elements.indexOf(element) : elements.push(element) - 1);
  const targetOf = (event) => event.composedPath().find((node) => node instanceof Element);
  const isOverlay = (node) => node === outline || node.localName?.startsWith("x-pw-");

  function fieldOf(element) {
    if (!element.isContentEditable) return element.closest(TYPED_IN);
    while (element.parentElement?.isContentEditable) element = element.parentElement;
    return element;
  }

  // One report is enough until Saffron has read the page again.
  let watching = false;
  const observer = new MutationObserver((records) => {
    const nodesOf = (record) => (record.type === "childList" ? [...record.addedNodes, ...record.removedNodes] : []);
    const isOurs = (record) => isOverlay(record.target) || (nodesOf(record).length && nodesOf(record).every(isOverlay));
    if (!records.every(isOurs)) changed();
  });

  function changed() {
    if (!watching) return;
    watching = false;
    observer.disconnect();
    report({ kind: "changed" });
  }

  function watch(root = document) {
    watching = true;
    observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    for (const element of root.querySelectorAll("*")) {
      if (element.shadowRoot && !isOverlay(element)) watch(element.shadowRoot);
    }
  }

  function drawOutline(element) {
    if (!element) return outline?.remove();
    outline ??= document.createElement("x-saffron-outline");
    const { left, top, width, height } = element.getBoundingClientRect();
    outline.style.cssText = `position: fixed; z-index: 2147483647; pointer-events: none; outline: 2px solid #f4a300;
      background: #f4a30033; left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
    document.documentElement.append(outline);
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
    if (mode === "record" && event.type === "click" && event.detail === 0) {
      // Enter in a field also clicks its form's button, and a label clicks its field.
      if (!target.matches(":focus") || fieldOf(target)) return;
      hold(event);
      return report({ kind: "activate", element: idOf(target) });
    }
    const field = mode === "record" && fieldOf(target);
    if (field && event.type === "pointerdown") {
      isHeld = false;
      return report({ kind: "focus", element: idOf(field) });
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
    const secret = passwords.has(field) || field.type === "password" || /password/.test(field.autocomplete ?? "");
    // An editor of rich text draws what was typed only after this event.
    const read = () => report({ kind: "fill", element, secret, value: field.value ?? field.innerText.trim() });
    if (field.isContentEditable) queueMicrotask(read);
    else read();
  }

  function onKey(event) {
    const target = targetOf(event);
    if (!event.isTrusted || event.isComposing || !target) return;
    if (!mode) return report({ kind: "touched" });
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
    if (target?.type === "password") passwords.add(target); // the page may offer to show it
    const field = mode === "record" && target && fieldOf(target);
    if (field) report({ kind: "enter", element: idOf(field) });
  }

  const listen = (type, listener) => window.addEventListener(type, listener, { capture: true });
  for (const type of MOUSE) listen(type, (event) => window.saffronLive.passing || onMouse(event));
  for (const type of SIGNS_OF_CHANGE) listen(type, changed);
  listen("input", onInput);
  listen("keydown", onKey);
  listen("focusin", onFocus);
  listen("dragstart", (event) => pressed && hold(event));
  listen("pointermove", (event) => mode === "pick" && drawOutline(targetOf(event)));

  function setMode(wanted) {
    [mode, pressed] = [wanted, null];
    drawOutline(null);
  }

  Object.defineProperty(window, "saffronLive", { value: { elements, passing: false, setMode, watch } });
  const how = performance.getEntriesByType("navigation")[0]?.type;
  report({ kind: "loaded", how, linked: document.referrer !== "" }).then(setMode);
})();
