/**
 * The outermost elements that scroll by themselves and hide part of what a picture of `subjects` should show.
 * @param {Element} root
 * @param {{ subjects: Element[], ignored: Element[] }} given
 */
export default (root, { subjects, ignored }) => {
  /** @param {Element} element */
  const scrolls = (element) => {
    if (element.scrollHeight <= element.clientHeight + 1 || !element.clientHeight) return false;
    if (element === document.scrollingElement) return window !== top;
    // The body's overflow is the window's, unless the root has one of its own.
    if (element === document.body && getComputedStyle(root).overflowY === "visible") return false;
    return /auto|scroll/.test(getComputedStyle(element).overflowY) && !element.matches("select, textarea");
  };
  /** @type {(element: Element) => Element[]} */
  const panesIn = (element) => {
    if (ignored.includes(element)) return [];
    if (scrolls(element)) return element.checkVisibility({ visibilityProperty: true }) ? [element] : [];
    return [...element.children, ...(element.shadowRoot?.children ?? [])].flatMap(panesIn);
  };
  /** @param {Element} subject */
  const panesCutting = (subject) => {
    const height = subject.getBoundingClientRect().height;
    return panesIn(root).filter((pane) => pane.contains(subject) && pane.clientHeight < height);
  };
  return subjects.length
    ? [...new Set(subjects.flatMap((one) => [...panesIn(one), ...panesCutting(one)]))]
    : panesIn(root);
};
