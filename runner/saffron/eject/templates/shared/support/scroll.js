// Scrolls everything that can scroll by most of its height, so that a virtual or endless list draws its next rows.
export default () => {
  const scrolls = (one) => one === document.scrollingElement || /auto|scroll/.test(getComputedStyle(one).overflowY);
  for (const one of document.querySelectorAll("*"))
    if (one.scrollHeight > one.clientHeight && scrolls(one))
      one.scrollBy({ top: one.clientHeight * 0.8, behavior: "instant" });
};
