// What a person reads off one element, whatever kind of field it is. The functions of `checks` call it.
export default (element) => {
  const textOf = (one) => (one.innerText ?? one.textContent).replace(/\s+/g, " ").trim();
  const labelOf = (one) => (one.labels?.length ? textOf(one.labels[0]) : (one.ariaLabel ?? textOf(one)));
  const picked =
    element.selectedOptions ?? element.querySelectorAll(":checked, [aria-checked=true], [aria-selected=true]");
  let chosen = [...picked].map((one) => (one.matches("option") ? one.label : labelOf(one)));
  const typed = element.matches("input, textarea") ? element.value : null;
  if (!chosen.length && element.matches("[role=combobox], [aria-haspopup]")) {
    // A custom select shows its choice in its input, or in a box around it that holds no other field.
    let box = element;
    const isAlone = (one) =>
      one && !one.querySelector("label") && one.querySelectorAll("input:not([type=hidden])").length < 2;
    while (!typed && !textOf(box) && isAlone(box.parentElement)) box = box.parentElement;
    chosen = typed
      ? [typed]
      : box.innerText
          .split("\n")
          .map((line) => line.trim())
          .filter(Boolean);
  }
  const value =
    typed || element.ariaValueNow || (chosen.length || typed !== null ? chosen.join(", ") : textOf(element));

  const style = getComputedStyle(element);
  const lines = (one) => (one ? `${getComputedStyle(one).textDecorationLine} ${lines(one.parentElement)}` : "");
  const details = element.closest("summary")?.parentElement;
  const expanded = element.ariaExpanded ?? (details ? String(details.open) : null);
  const marks = ["aria-selected", "aria-pressed", "aria-checked", "aria-current"].map((name) =>
    element.getAttribute(name),
  );
  const states = {
    expanded: expanded === "true",
    collapsed: expanded === "false",
    selected: Boolean(element.selected || element.checked) || marks.some((mark) => mark && mark !== "false"),
    bold: Number(style.fontWeight) >= 600,
    italic: style.fontStyle !== "normal",
    underlined: lines(element).includes("underline"),
    struck: lines(element).includes("line-through"),
  };
  return {
    tag: element.localName,
    type: element.getAttribute("type") ?? "",
    placeholder: element.getAttribute("placeholder") ?? "",
    takesKeys: typed !== null && !element.readOnly,
    multiple: Boolean(element.multiple),
    text: element.matches("input, textarea, select") ? value : textOf(element),
    options: [...(element.options ?? [])].map((option) => option.label),
    value,
    chosen,
    states: Object.keys(states).filter((state) => states[state]),
  };
};
