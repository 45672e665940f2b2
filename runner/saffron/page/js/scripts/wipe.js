// Empties what belongs to the tab itself, and fills local storage as the next scenario's sign-in has it.
export default (items) => {
  window.name = "";
  sessionStorage.clear();
  localStorage.clear();
  for (const { name, value } of items) localStorage.setItem(name, value);
};
