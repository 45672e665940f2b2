"""Whether a candidate stands where the lost element stood, and whether it is new there."""

from saffron.heal.attributes import has_same_address
from saffron.heal.candidates import Candidate
from saffron.heal.lost_element import Lost
from saffron.heal.name_similarity import Kinship, compare
from saffron.language.wording import quoted_values, shape
from saffron.locators.surroundings import Surroundings
from saffron.record.hints import shortened
from saffron.wording.english import cues
from saffron.wording.english.terms import synonyms, terms, words
from saffron_schema.roles import DIALOGS, ITEMS, MARGINS

_NEAREST = 4
_MOST_RIVALS = 12
"""A list of rivals this long may have left some out. injected/surroundings.ts cuts it there."""
_FORMS = {"form", "search"}
_RECORDS_AND_DIALOGS = {*ITEMS, *DIALOGS}
_PLACES = {"listitem": "item", "alertdialog": "dialog", "banner": "header", "contentinfo": "footer"}


def place_in_words(role: str, label: str) -> str:
    place = "on the page" if role == "page" else "near" if role == "near" else f"in the {_PLACES.get(role, role)}"
    return f'{place} "{shortened(label)}"' if label else place


def misplaced(lost: Lost, candidate: Candidate, *, is_namesake: bool) -> str | None:
    """Why it is not in the same row, form or dialog."""
    now = candidate.around
    here = place_in_words(now.role, now.label)
    if not lost.container_role:
        unknown = _is_unaccounted(lost, candidate)
        return f"it is {here}, and the recording does not say that the recorded one was" if unknown else None
    if is_same_place(lost, now) or submits_same_form(lost, now) or is_in_renamed_form(lost, candidate):
        return None
    # Outside rows, forms and dialogs a control may move, if an attribute says that it is the same one.
    # Every page has its #email, so its neighbours must show that this is the same page.
    same_page = not lost.seen.rivals or bool({*lost.seen.rivals} & {*now.page_names})
    roles = {lost.container_role, now.role}
    may_move = not roles & _RECORDS_AND_DIALOGS and not roles <= _FORMS
    # A bar that becomes a <header> is the same bar.
    is_rewrapped = is_namesake and len(roles & {*MARGINS}) == 1 and "contentinfo" not in roles
    if (candidate.handles or is_rewrapped) and same_page and may_move:
        return None
    return f"it is {here}, and the recorded one was {place_in_words(lost.container_role, lost.container_label)}"


def is_same_place(lost: Lost, now: Surroundings) -> bool:
    role, label = lost.container_role, lost.container_label
    if role in ("", "page") or now.role == "page":
        return role == now.role
    if role in ITEMS or now.role in ITEMS:
        # Whole texts: the "Otter" row is not the "Sea Otter" row.
        texts = {*now.texts, *map(shortened, now.texts)}
        return bool({label, lost.scope_key} & texts) and role not in DIALOGS
    if any((role in roles) != (now.role in roles) for roles in (DIALOGS, MARGINS)):
        return False
    if role in MARGINS and not (label and now.label):
        return "contentinfo" not in {role} ^ {now.role}
    labels = [now.label, *(now.anchors if "near" in (role, now.role) else ())]
    return any(shortened(text) == label or compare(label, text).agrees for text in labels)


def submits_same_form(lost: Lost, now: Surroundings) -> bool:
    """Whether it alone submits the form with the field that the lost button was beside, as from a bar of actions."""
    if lost.seen.type != "submit" or lost.container_role != "near" or now.role in _RECORDS_AND_DIALOGS:
        return False
    return any(compare(lost.container_label, name).kinship is Kinship.SAME for name in now.form_anchors)


def is_in_renamed_form(lost: Lost, candidate: Candidate) -> bool:
    """Or in another form that has replaced it, so this is never certain."""
    label, now = lost.container_label, candidate.around
    is_renamed = label not in now.page_names and not compare(label, now.label).agrees
    return {lost.container_role, now.role} <= _FORMS and is_renamed and bool({*candidate.handles} - {"name"})


def _is_unaccounted(lost: Lost, candidate: Candidate) -> bool:
    """With no hints, a control in a row or a dialog is the lost one only if the target or the step puts it there."""
    now = candidate.around
    if lost.target.within or candidate.handles or now.role == "page":
        return False
    if lost.role == "button" and now.is_apart_from_focus:
        return True
    if now.role in MARGINS:
        return lost.role != candidate.role or candidate.role == "button"
    if now.role in ITEMS:
        named = {one.value for one in quoted_values(lost.said)} & {*now.texts}
        return not (named or lost.values or lost.target.nth is not None)
    return now.role in DIALOGS and not cues.DIALOG_NOUNS & set(words(lost.said))


def took_its_place(lost: Lost, now: Surroundings) -> bool:
    """Whether it has the lost one's nearest neighbours, in the same order."""
    before, after = (lost.seen.rivals or [])[:_MOST_RIVALS], _nearest_rivals(now)
    return lost.seen.rivals is not None and len(before) == len(after) and before[:_NEAREST] == after[:_NEAREST]


def rival(lost: Lost, candidate: Candidate) -> str | None:
    """Why it may have been there all along, as another control."""
    rivals, now = lost.seen.rivals or [], candidate.around
    if shortened(now.name) in rivals:
        return "it was already there, as another control, when the step was recorded"
    own = compare(lost.name, candidate.name).kinship
    present = set(map(shortened, now.page_names))
    for gone in (name for name in rivals if name not in present):
        theirs = compare(gone, candidate.name)
        if not candidate.handles and not theirs.objection and theirs.kinship >= max(own, Kinship.OVERLAPPING):
            return f'it may as well be the former "{gone}", which is gone too'
    # Had it been there with these very words, this address or in this form, it would be among the recorded ones.
    is_vouched_for = (
        candidate.handles or own is Kinship.SAME or has_same_address(lost, candidate) or submits_same_form(lost, now)
    )
    if len(rivals) >= _MOST_RIVALS and not is_vouched_for and not _is_covered(lost, now):
        return "it is too far from where the recorded one was to know that it is new"
    return None


def _is_covered(lost: Lost, now: Surroundings) -> bool:
    """The list was cut off, so it vouches only for a small row or dialog, or for the middle of the area it covers."""
    if now.role in _RECORDS_AND_DIALOGS and is_same_place(lost, now) and now.peers_inside < _MOST_RIVALS // 2:
        return True
    before, after = (lost.seen.rivals or [])[:_MOST_RIVALS], _nearest_rivals(now)
    return len({*after} & {*before}) >= _MOST_RIVALS * 2 // 3 and bool({*after[:2]} & {*before[:2]})


def _nearest_rivals(now: Surroundings) -> list[str]:
    return [shortened(name) for name in now.rivals[:_MOST_RIVALS]]


def context(lost: Lost, now: Surroundings, *, item_only: bool) -> set[str]:
    """The terms that say what a control there is about: its row's, form's and heading's."""
    texts = [now.label, *now.topics] if now.role in ITEMS or not item_only else []
    if not item_only:
        texts.append(shape(lost.said)[0])  # what it quotes is the old name, or data
    return {alike for text in texts for term in (*terms(text), *words(text)) for alike in synonyms(term)}
