// Selects those words in an element, or else all of its text.
export default (element, words) => {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (words && walker.nextNode()) {
    const [node, at] = [walker.currentNode, walker.currentNode.data.indexOf(words)];
    if (at >= 0) return getSelection().setBaseAndExtent(node, at, node, at + words.length);
  }
  getSelection().selectAllChildren(element);
};
