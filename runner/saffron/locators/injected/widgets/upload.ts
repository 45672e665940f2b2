// File inputs, which pages nearly always hide behind a button or a drop zone.

import { accessibleNameOf } from "../accessible_name";
import { captionsOf } from "../captions";
import { findControls } from "../controls";
import { MARKUP } from "../markup";
import { hasIdentifier, labelTextsOf } from "../names";
import { folded } from "../normalize";
import { saying } from "../own_text";
import { bestGroup, select, unique } from "../search_area";
import { boxesAround, isInside, isPageWide, nearest, parentOf } from "../tree";
import { isLaidOut, isSeen } from "../visibility";

// The one file input in the nearest box around an element that has any.
function inputNear(element: Element, inputs: Element[]) {
  const boxes = [element, ...boxesAround(element, 3)].filter((box) => !isPageWide(box) && box.nodeName !== "FORM");
  const near = bestGroup(boxes.map((box) => inputs.filter((input) => isInside(input, box))));
  return near.length === 1 ? near[0] : null;
}

export function* findUploads(root: Root, query: Query) {
  const all = select(root, "input[type=file]");
  const inputs = all.filter((input) => isLaidOut(parentOf(input)));
  if (!query.name) {
    yield inputs;
    yield select(root, MARKUP.dropZone).filter(isSeen);
    return yield all;
  }
  const has = (names) => names.map(folded).includes(folded(query.name));
  yield all.filter(
    (input) =>
      has([accessibleNameOf(input), ...labelTextsOf(input)]) && (inputs.includes(input) || labelTextsOf(input).length),
  );
  for (const buttons of findControls(root, { ...query, kind: "button", purpose: "act" })) {
    yield unique(buttons.map((button) => inputNear(button, inputs) ?? button));
  }
  const groupName = (input) => accessibleNameOf(nearest(input, "fieldset, [role=group]") ?? input);
  yield inputs.filter((input) => has([groupName(input), ...captionsOf(input)]));
  yield unique(saying(root, query.name).flatMap((text) => inputNear(text, inputs) ?? []));
  if (query.loose) yield all.filter((input) => hasIdentifier(input, query.name));
}
