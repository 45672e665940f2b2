"""Whether a candidate stands where the lost element stood, and whether it is new there."""

from collections.abc import Callable

from saffron.heal.attributes import has_same_address
from saffron.heal.candidates import Contender
from saffron.heal.lost_element import Lost
from saffron.heal.name_similarity import Kinship, compare
from saffron.language.wording import quoted_values, shape
from saffron.record import hints
from saffron.record.snapshot import FIELD_ROLES, Node
from saffron.wording.english import cues
from saffron.wording.english.terms import synonyms, terms, words

Mask = Callable[[str], str]
"""`seen` holds tokens in place of secrets, so what the page says is masked before they are compared."""

_NEAREST = 4
_PLACES = {"listitem": "item", "alertdialog": "dialog", "banner": "header", "contentinfo": "footer"}


def place_in_words(container: str) -> str:
    role, _, label = container.partition(" ")
    place = "on the page" if role == "page" else "near" if role == "near" else f"in the {_PLACES.get(role, role)}"
    return f'{place} "{label}"' if label else place


def misplaced(lost: Lost, candidate: Contender, names: frozenset[str], mask: Mask, *, is_namesake: bool) -> str | None:
    """Why it is not in the same row, form or dialog."""
    now = hints.container_of(candidate.node)
    here = place_in_words(str(now))
    if lost.seen.container is None:
        unknown = _is_unaccounted(lost, candidate, now)
        return f"it is {here}, and the recording does not say that the recorded one was" if unknown else None
    if is_same_place(lost, candidate.node, mask) or submits_same_form(lost, candidate):
        return None
    # Outside rows, forms and dialogs a control may move, if an attribute says that it is the same one.
    # Every page has its #email, so its neighbours must show that this is the same page.
    same_page = not lost.seen.rivals or bool({*lost.seen.rivals} & {*map(mask, names)})
    roles = {lost.seen.container.partition(" ")[0], now.role}
    may_move = not roles & (hints.ITEM_ROLES | hints.DIALOG_ROLES) and not roles <= {"form", "search"}
    # A bar that becomes a <header> is the same bar.
    is_rewrapped = is_namesake and len(roles & hints.MARGIN_ROLES) == 1 and "contentinfo" not in roles
    if ((candidate.handles or is_rewrapped) and same_page and may_move) or is_in_renamed_form(lost, candidate, names):
        return None
    return f"it is {here}, and the recorded one was {place_in_words(lost.seen.container)}"


def submits_same_form(lost: Lost, candidate: Contender) -> bool:
    """Whether it alone submits the form with the field that the lost button was beside, as from a bar of actions."""
    role, _, label = (lost.seen.container or "").partition(" ")
    if role != "near" or hints.container_of(candidate.node).role in hints.ITEM_ROLES | hints.DIALOG_ROLES:
        return False
    anchors = (node.name for node in candidate.form if hints.is_anchor(node))
    return any(compare(label, name).kinship is Kinship.SAME for name in anchors)


def is_in_renamed_form(lost: Lost, candidate: Contender, names: frozenset[str]) -> bool:
    """Or in another form that has replaced it, so this is never certain."""
    role, _, label = (lost.seen.container or "").partition(" ")
    now = hints.container_of(candidate.node)
    is_renamed = {role, now.role} <= {"form", "search"} and label not in names and not compare(label, now.label).agrees
    return is_renamed and bool({*candidate.handles} - {"name"})


def took_its_place(lost: Lost, node: Node, mask: Mask) -> bool:
    """Whether it has the lost one's nearest neighbours, in the same order."""
    before = lost.seen.rivals
    now = [hints.shortened(mask(name)) for name in hints.rivals_of(node)]
    if before is None or len(before[: hints.MAX_RIVALS]) != len(now[: hints.MAX_RIVALS]):
        return False
    return before[:_NEAREST] == now[:_NEAREST]


def is_same_place(lost: Lost, node: Node, mask: Mask) -> bool:
    role, _, label = (lost.seen.container or "").partition(" ")
    now = hints.container_of(node)
    if now.node is None or role in ("", "page"):
        return role == now.role
    if role in hints.ITEM_ROLES or now.role in hints.ITEM_ROLES:
        # Whole texts: the "Otter" row is not the "Sea Otter" row. The scope's text follows tokens, as `seen` cannot.
        known = {label, lost.scope.has_text if lost.scope else None}
        texts = {form for text in hints.texts_in(now.node, node) for form in (text, hints.shortened(mask(text)))}
        return bool(known & texts) and now.role in hints.ITEM_ROLES and role not in hints.DIALOG_ROLES
    if any((role in roles) != (now.role in roles) for roles in (hints.DIALOG_ROLES, hints.MARGIN_ROLES)):
        return False
    if role in hints.MARGIN_ROLES and not (label and now.label):
        return "contentinfo" not in {role} ^ {now.role}
    labels = [now.label]
    if "near" in (role, now.role):
        labels += [other.name for other in now.node.walk() if other is not node and hints.is_anchor(other)]
    return any(hints.shortened(mask(text)) == label or compare(label, text).agrees for text in labels)


def _is_unaccounted(lost: Lost, candidate: Contender, now: hints.Container) -> bool:
    """With no hints, a control in a row or a dialog is the lost one only if the target or the step puts it there."""
    if lost.target.within or candidate.handles or now.node is None:
        return False
    if lost.role == "button" and _is_apart_from_typing(candidate.node):
        return True
    if now.role in hints.MARGIN_ROLES:
        return lost.role != candidate.node.role or candidate.node.role == "button"
    if now.role in hints.ITEM_ROLES:
        named = {one.value for one in quoted_values(lost.said)} & set(hints.texts_in(now.node, candidate.node))
        return not (named or lost.values or lost.target.nth is not None)
    return now.role in hints.DIALOG_ROLES and not cues.DIALOG_NOUNS & set(words(lost.said))


def _is_apart_from_typing(node: Node) -> bool:
    """A button that is pressed after a field was filled belongs to that field's form."""
    arounds = list(node.ancestors())
    typed_in = next((one for one in arounds[-1].walk() if one.props.get("active") and one.role in FIELD_ROLES), None)
    area = next((around for around in arounds if any(map(hints.is_anchor, around.walk()))), arounds[-1])
    return typed_in is not None and area not in typed_in.ancestors()


def rival(lost: Lost, candidate: Contender, names: frozenset[str], mask: Mask) -> str | None:
    """Why it may have been there all along, as another control."""
    rivals = lost.seen.rivals or []
    if hints.shortened(mask(candidate.name)) in rivals:
        return "it was already there, as another control, when the step was recorded"
    own = compare(lost.name, candidate.name).kinship
    present = {hints.shortened(mask(name)) for name in names}
    for gone in (name for name in rivals if name not in present):
        theirs = compare(gone, candidate.name)
        if not candidate.handles and not theirs.objection and theirs.kinship >= max(own, Kinship.OVERLAPPING):
            return f'it may as well be the former "{gone}", which is gone too'
    # Had it been there with these very words, this address or in this form, it would be among the recorded ones.
    is_vouched_for = (
        candidate.handles
        or own is Kinship.SAME
        or has_same_address(lost, candidate)
        or submits_same_form(lost, candidate)
    )
    if len(rivals) >= hints.MAX_RIVALS and not is_vouched_for and not _is_covered(lost, candidate.node, mask):
        return "it is too far from where the recorded one was to know that it is new"
    return None


def _is_covered(lost: Lost, node: Node, mask: Mask) -> bool:
    """The list was cut off, so it vouches only for a small row or dialog, or for the middle of the area it covers."""
    around = hints.container_of(node)
    if around.node and around.role in hints.ITEM_ROLES | hints.DIALOG_ROLES and is_same_place(lost, node, mask):
        peers = sum(other.role in hints.family(node.role) for other in around.node.walk())
        if peers <= hints.MAX_RIVALS // 2:
            return True
    now = [hints.shortened(mask(name)) for name in hints.rivals_of(node)][: hints.MAX_RIVALS]
    before = (lost.seen.rivals or [])[: hints.MAX_RIVALS]
    return len({*now} & {*before}) >= hints.MAX_RIVALS * 2 // 3 and bool({*now[:2]} & {*before[:2]})


def context(lost: Lost, node: Node, *, item_only: bool) -> set[str]:
    """The terms that say what a control there is about: its row's, form's and heading's."""
    now, texts = hints.container_of(node), []
    if now.node and now.role in hints.ITEM_ROLES:
        whole = next((around for around in now.node.ancestors() if around.role in ("table", "grid", "list")), None)
        texts = [now.label, whole.name if whole else ""]
    elif now.node and not item_only:
        texts = [now.label, *(other.name for other in now.node.walk() if other is not node and _tells(other, node))]
    if not item_only:
        texts.append(shape(lost.said)[0])  # what it quotes is the old name, or data
    return {alike for text in texts for term in (*terms(text), *words(text)) for alike in synonyms(term)}


def _tells(other: Node, node: Node) -> bool:
    """A form's fields say what its button is for, but not what another field is for."""
    return other.role == "heading" or (node.role in hints.PRESSED_ROLES and hints.is_anchor(other))
