// The element that a change in a picture lies in.
import { boxOf } from "./cache";
import { everythingIn } from "./search_area";

const SLACK = 3;
const LARGEST_SHARE = 0.1;

// The smallest element around a rectangle of the page. One that fills much of the window would say nothing.
export function holding(root: Root, [left, top, right, bottom]: number[]) {
  let [best, least] = [null, innerWidth * innerHeight * LARGEST_SHARE];
  for (const element of everythingIn(root)) {
    const box = boxOf(element);
    const [x, y, area] = [box.left + scrollX, box.top + scrollY, box.width * box.height];
    const across = x - SLACK <= left && right <= x + box.width + SLACK;
    if (across && y - SLACK <= top && bottom <= y + box.height + SLACK && area <= least)
      [best, least] = [element, area];
  }
  return best;
}
