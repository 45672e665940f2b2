// Where each element stands on its page: see `Setting` in proof/probes.py.
export default (elements) =>
  elements.slice(0, 10).map((element) => {
    const inside = (selector) => element.closest(selector) !== null;
    const shown = (all) => [...all].filter((each) => each.checkVisibility?.() ?? true);
    const hasText = (each) => [...each.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    const repeats = (at) =>
      at?.parentElement &&
      (repeats(at.parentElement) ||
        [...at.parentElement.children].some(
          (other) =>
            other !== at && at.className && other.localName === at.localName && other.className === at.className,
        ));
    const listed = inside("li,tr,dd,article,[role=row],[role=listitem],[role=option]");
    const frame =
      inside("nav,[role=navigation],[role=banner],[role=contentinfo]") ||
      (inside("header,footer") && !listed && !inside("main,section"));
    return {
      region: frame ? "frame" : listed || repeats(element) ? "entry" : "content",
      peers: shown(element.getRootNode().querySelectorAll(CSS.escape(element.localName))).length,
      pieces: shown([element, ...element.querySelectorAll("*")]).filter(hasText).length,
    };
  });
