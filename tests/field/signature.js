// How an element is built, as far as a recording could depend on it.
(element) => {
  const cell = element.closest("td, th");
  const labels = [...(element.labels ?? [])].map((label) => label.textContent.trim());
  const words = labels.join(" ") || element.getAttribute("aria-label") || element.innerText || element.value || "";
  return {
    tag: element.localName,
    role: element.getAttribute("role"),
    id: element.id,
    class: [...element.classList].sort().join(" "),
    words: element.matches("body, table, tr") ? "" : words.replace(/\s+/g, " ").trim(),
    placeholder: element.getAttribute("placeholder"),
    column: cell?.cellIndex ?? null,
    columns: element.querySelector("tr")?.cells.length ?? element.cells?.length ?? null,
  };
}
