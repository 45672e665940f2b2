// Scrolls each pane to its position, a left and a top.
export default ([panes, positions]: [Element[], number[][]]) => {
  for (const [at, [left, top]] of positions.entries()) panes[at].scrollTo({ left, top, behavior: "instant" });
};
