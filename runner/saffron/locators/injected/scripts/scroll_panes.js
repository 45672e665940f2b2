// Scrolls each pane to its position, a left and a top.
/** @param {[Element[], number[][]]} given */
export default ([panes, positions]) => {
  for (const [at, [left, top]] of positions.entries()) panes[at].scrollTo({ left, top, behavior: "instant" });
};
