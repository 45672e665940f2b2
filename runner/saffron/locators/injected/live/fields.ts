// Which field a person types in, and whether it holds a secret.
const TYPED_IN =
  "textarea, select, input:not([type=button], [type=submit], [type=reset], [type=image], " +
  "[type=checkbox], [type=radio], [type=file])";
const secretFields = new Set();

export function fieldOf(element) {
  if (!element.isContentEditable) return element.closest(TYPED_IN);
  while (element.parentElement?.isContentEditable) element = element.parentElement;
  return element;
}

function isMasked(field) {
  const { webkitTextSecurity = "none", fontFamily } = getComputedStyle(field);
  const isDrawnAsDots = webkitTextSecurity !== "none" || /text-security|password/i.test(fontFamily);
  return isDrawnAsDots || field.type === "password" || /password/.test(field.getAttribute("autocomplete") ?? "");
}

// A "Show" button unmasks a field, or swaps it for another with the same id or name.
const identitiesOf = (field) => [field, field.id, field.name].filter(Boolean);
export const isSecret = (field) => isMasked(field) || identitiesOf(field).some((each) => secretFields.has(each));

export function noteSecretFields(event) {
  const roots = event.composedPath().filter((node) => node === document || node instanceof ShadowRoot);
  const fields = roots.flatMap((root) => [...root.querySelectorAll("input, textarea")]);
  for (const identity of fields.filter(isMasked).flatMap(identitiesOf)) secretFields.add(identity);
}
