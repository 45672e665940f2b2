// The controls and headings on the page, which is what a fingerprint hashes.
import { tiedLabelsOf } from "./accessible_name.js";
import { isButtonInput } from "./text.js";

const OUTLINED = "a[href],button,input,select,textarea,summary,h1,h2,h3,[role=button],[role=link],[role=tab]";

export function outline() {
  const lines = new Set();
  for (const element of document.querySelectorAll(OUTLINED)) {
    if (element.checkVisibility?.() === false) continue;
    const own = isButtonInput(element) ? element.value : null;
    const label = element.matches("input, select, textarea")
      ? tiedLabelsOf(element)[0]?.firstChild?.textContent
      : element.textContent;
    const name = element.getAttribute("aria-label") ?? own ?? label ?? element.placeholder ?? "";
    lines.add(
      `${element.getAttribute("role") ?? element.localName} ${name
        .replace(/\s+/g, " ")
        .trim()
        .replace(/\S*\d\S*/g, "#")}`,
    );
  }
  return [...lines].sort().join("\n");
}
