// The elements that the healer chooses from.
import { ROLES } from "./config";
import { invitesClick, isVisible, startsClickable } from "./controls";
import { controlAround } from "./find";
import { refOf } from "./readings";
import { hasRole, isControl, isField, roleOf } from "./roles";
import { formSubmittedBy, nameOf, pageAround } from "./surroundings";
import { hasOwnText, wordsOf } from "./text";
import { isLarge } from "./cache";
import { everythingIn } from "./search_area";
import { nearest } from "./tree";
import { isThere } from "./visibility";

const isShown = (element: Element) => isVisible(element, isThere) && !nearest(element, "[aria-hidden=true]");

// What a target without a role may have meant: a control, or a text that is no part of one.
function maySpeak(element: Element) {
  if (isControl(element) || isField(element)) return true;
  const says = hasOwnText(element) || element.matches("[aria-label], [aria-labelledby], img, output");
  return (startsClickable(element) || (says && !invitesClick(element))) && !controlAround(element);
}

type Wanted = { roles: string[] | null; handles: Record<string, string>; skipsFarRows: boolean };

// The arguments and the fields are those of `survey` and `Surveyed` in locators/surroundings.py.
export function survey(roots: Root[], { roles, handles, skipsFarRows }: Wanted) {
  const all = skipsFarRows ? pageAround(document.documentElement) : roots.flatMap(everythingIn);
  const bearers = Object.entries(handles).map(([key, value]) => {
    const found = all.filter((one) => one.getAttribute(key) === value && isShown(one));
    return { key, bearer: found.length === 1 ? found[0] : null };
  });
  const handlesOf = (element: Element) => bearers.filter(({ bearer }) => bearer === element).map(({ key }) => key);
  const isWanted = (element: Element) =>
    handlesOf(element).length || (roles ? hasRole(element, roles) : maySpeak(element));
  return all
    .filter((element) => isWanted(element) && isShown(element))
    .map((element) => ({
      ref: refOf(element),
      role: roleOf(element),
      label: nameOf(element),
      text: hasRole(element, ROLES.valueFields) || isLarge(element) ? "" : wordsOf(element),
      href: element.getAttribute("href") ?? "",
      is_clickable: hasRole(element, ROLES.pressed) || startsClickable(element),
      submits_alone: formSubmittedBy(element) !== null,
      handles: handlesOf(element),
    }));
}
