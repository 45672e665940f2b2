// Runs in a wiped page. Empties what belongs to the tab itself, and fills local storage as the next sign-in has it.
// Answers with the reason, if the page is still not as a new one would be.

const PROMPTING = ["notifications", "geolocation", "camera", "microphone", "clipboard-read", "midi"];

export default async ({ origin, items }: { origin: string; items: [string, string][] }) => {
  if (window.origin !== origin) return "a second origin";
  // The browser may know a name that was set during unloading and this document does not, and hears only of changes.
  window.name = "wiping";
  window.name = "";
  sessionStorage.clear();
  localStorage.clear();
  for (const [name, value] of items) localStorage.setItem(name, value);

  // The browser remembers that it refused a request. Only a secure page can make one.
  const names = (isSecureContext ? PROMPTING : []) as PermissionName[];
  const permissions = await Promise.all(names.map((name) => navigator.permissions.query({ name })));
  return permissions.some(({ state }) => state !== "prompt") ? "a permission" : null;
};
