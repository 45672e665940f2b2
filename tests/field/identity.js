// What the application itself knows a control by, whatever it is called on the page. null if it has nothing.
(element) => {
  const href = element.getAttribute("href");
  const name = element.getAttribute("name");
  const isSubmit = element.type === "submit" && element.form?.method === "post";
  if (href?.startsWith("/")) return { does: "click", href };
  if (element.matches("select")) return name && { does: "select", name, option: element.options[0]?.text };
  if (element.type === "checkbox") return name && { does: element.checked ? "uncheck" : "check", name };
  if (element.matches("textarea, input[type=text], input[type=email], input[type=url], input[type=password]")) {
    return name && !element.readOnly ? { does: "fill", name } : null;
  }
  if (isSubmit) return { does: "click", name, posts: new URL(element.form.getAttribute("action") ?? "", location).pathname };
  return element.id && element.matches("button, a") ? { does: "click", id: element.id } : null;
}
