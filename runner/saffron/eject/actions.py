"""One recorded action as statements. This is the only translation: both languages are printed from it."""

from textwrap import indent
from typing import assert_never

from saffron.eject import api, appearance, checks
from saffron.eject import code as c
from saffron.eject.draft import Draft
from saffron.eject.gaps import NotEjectable
from saffron.eject.locators import pattern
from saffron.values.escaping import Place
from saffron_schema import actions as a
from saffron_schema import browser_state as s
from saffron_schema.appearance import ExpectAccessible, ExpectPicture
from saffron_schema.effects import Effect, does
from saffron_schema.learned_waits import LearnedWaits


def add_action(draft: Draft, action: a.Action) -> None:
    """Raises `NotEjectable`."""
    if action.optional and action.is_check:
        raise NotEjectable("a check cannot be optional, because it could never fail")
    if draft.has_browser and _needs_rest(draft, action):
        draft.settle()
    statements = _statements(draft, action)
    if action.optional and (target := a.target_of(action)):
        body = indent("\n".join(statements), "    ")
        statements = [c.Code(f"if {c.helper('appears', draft.page, draft.locate(target))}:\n{body}")]
    if does(action, Effect.TRIGGERS):
        person = draft.person
        person.trigger, person.set_off = (draft.block, len(draft.block.statements)), action.sets_off or LearnedWaits()
        person.has_mark = person.has_download = person.has_checked = False
    draft.person.has_checked |= action.is_check
    draft.block.statements += statements


def _needs_rest(draft: Draft, action: a.Action) -> bool:
    """Playwright waits for elements by itself, but not for requests. An absence would pass before the answer came."""
    if checks.could_pass_early(action):
        return True
    return not action.is_check and not isinstance(action, a.Response | a.Dialog) and draft.person.is_busy


def _statements(draft: Draft, action: a.Action) -> list[c.Code]:
    """mypy fails here for a kind of action that has no translation."""
    text = draft.texts.text
    match action:
        case a.Navigate():
            opening = [c.let(draft.page, c.call(c.member(draft.page, "context"), "new_page"))]
            return [
                *opening * (action.action == "newTab"),
                c.call(draft.page, "goto", api.page_address(draft, action.url)),
            ]
        case a.History():
            return [c.call(draft.page, "reload" if action.action == "reload" else "go_back")]
        case a.Click():
            return _click(draft, action)
        case a.Point():
            return [_point(draft, action)]
        case a.Enter() if _fills_editor(action):
            return _replace_in_editor(draft, action)
        case a.Enter():
            return [_enter(draft, action)]
        case a.Press():
            on = draft.locate(action.target) if action.target else c.member(draft.page, "keyboard")
            return [c.call(on, "press", text(action.key))]
        case a.Drag():
            return [c.call(draft.locate(action.target), "drag_to", draft.locate(action.to), steps=5)]
        case a.UploadFile():
            return [_upload(draft, action)]
        case a.Dialog():
            answer = None if action.value is None else text(action.value)
            message = pattern(draft.texts, action.message, "contains") if action.message else None
            name = "accept_next_dialog" if action.accept else "dismiss_next_dialog"
            return [c.helper(name, draft.page, message=message, answer=answer if action.accept else None)]
        case a.Tab():
            name = "switch_to_tab" if action.action == "switchTab" else "close_tab"
            return [c.let(draft.page, c.helper(name, draft.page, action.index))]
        case a.WaitFor():
            return [checks.presence(draft, action.target, is_there=action.state == "visible")]
        case a.Wait():
            return [c.helper("pause", draft.texts.number(action.ms))]
        case a.CaptureText():
            return [draft.texts.capture(action.save_as, c.helper("text_of", draft.locate(action.target)))]
        case a.Response():
            return [api.page_response(draft, action)]
        case a.Request():
            return api.request(draft, action)
        case a.ExpectStatus() | a.ExpectJson():
            return api.check_reply(draft, action)
        case a.ExpectPage():
            return [checks.on_page(draft, action)]
        case a.ExpectDownload():
            return checks.download(draft, action)
        case a.ExpectDialog():
            said = [pattern(draft.texts, action.value, action.match)] if action.value else []
            return [c.helper("expect_dialog", draft.page, *said)]
        case a.Call():
            function = draft.scenario.steps[draft.texts.step].function
            place = f"{function.name} ({function.location})" if function else f'"{action.definition}"'
            raise NotEjectable(
                f"this step calls the Python step {place}, which is written for Saffron. Move its code here"
            )
        case s.ExpectStored():
            return [checks.stored(draft, action)]
        case s.ExpectNoErrors():
            return [c.helper("expect_no_console_errors", draft.page)]
        case ExpectPicture():
            return [appearance.picture(draft, action)]
        case ExpectAccessible():
            return [appearance.accessible(draft, action)]
        case _ if isinstance(action, s.Arrangement):
            return [_arrange(draft, action)]
        case _ if isinstance(action, checks.OnElements):
            return checks.on_elements(draft, action)
        case _:
            assert_never(action)


def _click(draft: Draft, action: a.Click) -> list[c.Code]:
    target = action.target
    if target.kind == "option" and target.name and target.within and target.seen and target.seen.tag == "option":
        return [c.helper("choose", draft.locate(target.within), draft.texts.text(target.name))]
    if target.kind == "day" and target.date:
        calendar = draft.locate(target.within) if target.within else draft.page
        return [c.helper("pick_day", calendar, draft.texts.text(target.date))]
    element = draft.locate(target)
    modifiers = action.modifiers or None
    click = c.call(element, "click", button=action.button, click_count=action.click_count, modifiers=modifiers)
    return [c.helper("click_until_shown", draft.locate(action.advance), element), click] if action.advance else [click]


def _point(draft: Draft, action: a.Point) -> c.Code:
    element = draft.locate(action.target)
    match action.action:
        case "hover":
            return c.call(element, "hover")
        case "check" | "uncheck":
            return c.call(element, action.action)
        case "scrollTo":
            return c.helper("scroll_to", element)
        case "scrollToTop" | "scrollToBottom":
            return c.helper("scroll_to_edge", element, action.action.removeprefix("scrollTo").lower())
        case "selectText":
            words = [draft.texts.text(action.target.text)] if action.target.text else []
            return c.helper("select_words", element, *words)
        case _:
            assert_never(action.action)


def _fills_editor(action: a.Enter) -> bool:
    target, seen = action.target, action.target.seen
    is_native = seen.tag in ("input", "textarea") or seen.role == "slider" if seen else target.kind != "editor"
    return action.action == "fill" and target.meaning is not None and not is_native


def _replace_in_editor(draft: Draft, action: a.Enter) -> list[c.Code]:
    """An editor keeps its own model of the text, which follows keys and not Playwright's `fill`."""
    keyboard, text = c.member(draft.page, "keyboard"), draft.texts.text(action.value)
    entering = c.call(keyboard, "insert_text", text) if action.value else c.call(keyboard, "press", "Backspace")
    return [c.call(draft.locate(action.target), "click"), c.call(keyboard, "press", "ControlOrMeta+a"), entering]


def _enter(draft: Draft, action: a.Enter) -> c.Code:
    element, value, seen = draft.locate(action.target), draft.texts.text(action.value), action.target.seen
    match action.action:
        case "fill" if seen and seen.role == "slider":
            return c.helper("slide", element, value)
        case "fill":
            return c.call(element, "fill", value)
        case "type":
            return c.call(element, "press_sequentially", value)
        case "selectOption" if seen and seen.tag == "select" and seen.role != "listbox":
            return c.call(element, "select_option", label=value)
        case "selectOption":
            return c.helper("choose", element, value)
        case "deselectOption":
            return c.helper("unchoose", element, value)
        case "setDate":
            return c.helper("set_date", element, value)
        case _:
            assert_never(action.action)


def _upload(draft: Draft, action: a.UploadFile) -> c.Code:
    file, target = draft.file(action.value), action.target
    if target is None:
        return c.helper("answer_next_file_chooser", draft.page, file)
    if target.seen and target.seen.tag == "input":
        return c.call(draft.locate(target), "set_input_files", file)
    return c.helper("upload", draft.locate(target), file)


def _arrange(draft: Draft, action: s.Arrangement) -> c.Code:
    page, texts = draft.page, draft.texts
    match action:
        case s.Mock():
            return c.helper(
                "mock",
                page,
                texts.text(action.url, Place.URL),
                method=action.method and texts.text(action.method),
                status=None if action.status is None else texts.number(action.status),
                body=None if action.body is None else texts.text(action.body, Place.BODY),
                file=action.file and draft.file(action.file),
                fail=action.fail or None,
                delay=None if action.ms is None else texts.number(action.ms),
            )
        case s.Unmock():
            method = action.method and texts.text(action.method)
            return c.helper("unmock", page, texts.text(action.url, Place.URL), method=method)
        case s.Connection():
            return c.call(c.member(page, "context"), "set_offline", action.action == "goOffline")
        case s.Resize():
            size = {"width": texts.number(action.width), "height": texts.number(action.height)}
            return c.call(page, "set_viewport_size", size)
        case s.SetClock():
            return c.helper("set_clock", page, texts.text(action.value), frozen=action.frozen or None)
        case s.AdvanceClock():
            return c.helper("advance_clock", page, texts.number(action.ms))
        case s.Store():
            value = None if action.value is None else texts.text(action.value)
            name = "set_cookie" if action.action == "setCookie" else "set_storage"
            return c.helper(name, page, texts.text(action.name), value)
        case _:
            assert_never(action)
