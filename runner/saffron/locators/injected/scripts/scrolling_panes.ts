// The elements that scroll by themselves and hide part of what a picture of `subjects` should show, outer ones first.
export default (root: Element, { subjects, ignored }: { subjects: Element[]; ignored: Element[] }) => {
  const scrolls = (element: Element) => {
    const isTall = element.scrollHeight > element.clientHeight + 1;
    const isWide = element.scrollWidth > element.clientWidth + 1;
    if (!(isTall || isWide) || !element.clientHeight || !element.clientWidth) return false;
    if (element === document.scrollingElement) return window !== top;
    // The body's overflow is the window's, unless the root has one of its own.
    if (element === root || (element === document.body && getComputedStyle(root).overflow === "visible")) return false;
    const { overflowX, overflowY, visibility } = getComputedStyle(element);
    const hasBar = (isTall && /auto|scroll/.test(overflowY)) || (isWide && /auto|scroll/.test(overflowX));
    return hasBar && visibility === "visible" && !element.matches("select, textarea");
  };
  const panesIn = (element: Element): Element[] => {
    if (ignored.includes(element)) return [];
    const inner = [...element.children, ...(element.shadowRoot?.children ?? [])].flatMap(panesIn);
    return scrolls(element) ? [element, ...inner] : inner;
  };
  const panesCutting = (subject: Element) => {
    const { width, height } = subject.getBoundingClientRect();
    return panesIn(root).filter(
      (pane) => pane.contains(subject) && (pane.clientHeight + 1 < height || pane.clientWidth + 1 < width),
    );
  };
  if (!subjects.length) return panesIn(root);
  return [...new Set(subjects.flatMap((one) => [...panesCutting(one), ...panesIn(one)]))];
};
