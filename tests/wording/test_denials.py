"""Denials in seven languages, on a page and in a step."""

import pytest

from saffron.locators.text_match import denies, unlisted
from saffron.wording.denials import denials_in

DENIED = {
    "saved": ["It couldn’t be saved", "Not yet saved", "auto-save: un-saved"],
    "refundable": ["Non-refundable", "non‑refundable fare"],
    "gespeichert": ["Nicht gespeichert", "konnte nicht erfolgreich gespeichert werden", "nicht-gespeichert"],
    "enregistré": ["Non enregistré", "Le profil n'a pas été enregistré", "pas encore enregistré"],
    "guardado": ["No se ha guardado", "Aún no guardado"],
    "salvo": ["Não foi salvo", "ainda não salvo"],
    "保存": ["未保存", "无法保存", "保存失败", "保存されていません", "保存できませんでした", "保存に失敗しました"],
}
AFFIRMED = {
    "Paid": ["Knot Paid", "No\tPaid", "If not, Paid", "Pre-Paid", "Canon Paid"],
    "gespeichert": ["Entwurf gespeichert", "Nicht gesendet, aber gespeichert"],
    "carrinho": ["2 itens no carrinho"],
    "保存": ["已保存", "保存しました", "保存成功"],
}


@pytest.mark.parametrize(("texts", "is_denied"), [(DENIED, True), (AFFIRMED, False)])
def test_a_page_denies_words_in_its_own_language(texts, is_denied):
    assert [text for words, each in texts.items() for text in each if denies(text, words) != is_denied] == []


@pytest.mark.parametrize(
    ("text", "words"), [("No guardado", "guardado"), ("Speichern fehlgeschlagen", "Speichern"), ("Sans frais", "frais")]
)
def test_a_doubtful_word_denies_only_for_a_wary_check(text, words):
    assert (denies(text, words), denies(text, words, warily=True)) == (False, True)


def test_a_denied_option_is_not_listed():
    assert unlisted("Open\nNot Paid\nNon-Refundable", ["Open", "Paid", "Refundable"]) == ["Paid", "Refundable"]
    assert unlisted("None\nPaid\nNot Paid", ["Paid", "Not Paid"]) == []


@pytest.mark.parametrize(
    ("step", "is_denial"),
    [
        ('"Ines" isn\'t listed', True),
        ('I see "Not found"', False),
        ('je ne vois pas "Ines"', True),
        ("il n'y a plus de 'Ines'", True),
        ("je vois « pas de résultat »", False),
        ('ich sehe keine "Rechnung"', True),
        ('no debería ver "Ines"', True),
        ('eu vejo "Ines" no carrinho', False),
        ('não devo ver "Ines" no carrinho', True),
        ("我不应该看到“删除”", True),
        ("我应该看到“不可用”", False),
        ("「削除」が表示されないこと", True),
        ("「ありません」と表示される", False),
    ],
)
def test_a_step_denies_by_its_own_words(step, is_denial):
    assert bool(denials_in(step)) is is_denial


def test_the_features_language_says_what_no_means():
    assert (denials_in('"Ines" no menu', "pt"), denials_in('"Ines" no aparece', "es")) == ([], ["no"])
