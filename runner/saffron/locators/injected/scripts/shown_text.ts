// The text that a picture of this document could show, with what is typed in its fields.
export default () => textsIn(document).join("\n");

function textsIn(root: Document | ShadowRoot): string[] {
  const texts = [...root.children].map((child) => (child instanceof HTMLElement ? child.innerText : ""));
  for (const element of root.querySelectorAll("*")) {
    const isField = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
    if (isField && !["password", "hidden"].includes(element.type)) texts.push(element.value);
    if (element.shadowRoot) texts.push(...textsIn(element.shadowRoot));
  }
  return texts;
}
