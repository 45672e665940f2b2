// Scrolls the panes around an inner one, so that it starts at their top left corner.
export default ([panes, inner]: [Element[], Element]) => {
  for (const outer of panes.filter((pane) => pane !== inner && pane.contains(inner))) {
    const box = inner.getBoundingClientRect();
    const { x, y } = outer === document.scrollingElement ? { x: 0, y: 0 } : outer.getBoundingClientRect();
    outer.scrollBy({ left: box.x - x, top: box.y - y, behavior: "instant" });
  }
};
