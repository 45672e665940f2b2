"""The words that deny, in seven languages: on a page ("nicht gespeichert") and in a step ("je ne vois pas").

No page says reliably which language it is in, so all are read at once. A word is listed only where it cannot be
mistaken for a harmless word of another. The patterns ignore case, and are for the `regex` module.
"""

from dataclasses import dataclass

import regex


@dataclass(frozen=True)
class Language:
    """Each field is the alternatives of a pattern."""

    before: str
    """Denies the words that follow it."""
    fillers: str
    """May stand between a denial and what it denies: "not yet been saved"."""
    in_step: str
    """Makes a step's check a denial."""
    after: str = ""
    """Denies the words that it follows."""
    doubts_before: str = ""
    """Often denies what follows a few words later, and is often harmless."""
    doubts_after: str = ""
    prefixes: str = ""
    """Denies the word that it is hyphenated to: "non-refundable"."""
    has_spaces: bool = True


_ENGLISH = Language(
    # Not "no", which so often ends the cell or the label before.
    before=r"not|never|cannot|no longer|nothing|nobody|no one|none|(?:failed|unable) to|\w+n['’]t",
    fillers=r"yet|be|been|being|is|are|was|were|has|have|had|get|got|longer|quite|ever|\w{3,}ly",
    doubts_before="no|without|failed|unable|unsuccessful|unavailable",
    doubts_after=r"(?:(?:is|are|was|were|has|have|could|can|did|does)\W*)?"
    r"(?:not|n['’]t|never|no|false|failed|unsuccessful)",
    prefixes="non|not|no|un|never|anti",
    in_step=r"not|no|never|cannot|nothing|nobody|none|neither|without|\w+n['’]t|absent|gone|hidden|invisible"
    r"|disappear(?:s|ed)?|vanish(?:es|ed)?",
)
_FRENCH = Language(
    before="pas|non|jamais|aucune?|impossible d[e'’]|n['’](?:est|a) plus|ne sont plus",
    fillers=r"encore|été|être|pu|du tout|de|\w{3,}ment",
    doubts_before="sans|échec",
    doubts_after="(?:a )?échoué|impossible|non|n['’](?:est|a) pas",
    prefixes="non",
    in_step=r"ne|n(?=['’]\w)|pas|jamais|aucune?|rien|sans|absente?s?|masquée?s?|cachée?s?|dispara[iî]\w*|disparu",
)
_GERMAN = Language(
    before="nicht|nichts|nie|niemals|niemand|kein(?:e[mnrs]?)?",
    fillers=r"mehr|ganz|richtig|korrekt|\w{3,}(?:lich|reich|dig)",
    doubts_before="ohne|fehler beim",
    doubts_after=r"(?:(?:ist|sind|wurden?|konnten?|kann)\W*)?(?:nicht|nein|fehlgeschlagen)",
    prefixes="nicht",
    in_step=r"nicht|nichts|nie|niemals|kein(?:e[mnrs]?)?|ohne|unsichtbar|ausgeblendet|verschw[iu]nde[nt]",
)
_SPANISH = Language(
    # A bare "no" is "in the" in Portuguese.
    before="no (?:se|es|está|están|ha|han|hay|fue|fueron|pudo|puede)|(?:ya|aún|todavía) no|nunca|jamás|ning[uú]n[ao]?",
    fillers=r"se|ha|han|sido|ser|pudo|puede|podido|\w{3,}mente",
    doubts_before="sin|error al",
    doubts_after="fallid[oa]|falló",
    prefixes="no",
    in_step=r"no|nunca|jamás|ning[uú]n[ao]?|nada|sin|ausentes?|ocult[oa]s?|desapare[cz]\w+",
)
_PORTUGUESE = Language(
    before="não|nunca|nenhuma?",
    fillers=r"foi|foram|é|está|estão|ser|pode|pôde|possível|mais|\w{3,}mente",
    doubts_before="sem|(?:erro|falha) ao",
    doubts_after="falhou|não",
    prefixes="não",
    in_step=r"não|nao|nunca|nenhuma?|nada|sem|ausentes?|ocult[oa]s?|desapare[cç]\w+",
)
_CHINESE = Language(
    before="[未不没沒非]|没有|沒有|无法|無法",
    fillers="[能被再可会會予]|成功|完全",
    after="失败|失敗|不了|不成功|未成功",
    doubts_before="[无無]",
    in_step="不|没|沒|无法|無法|未(?!来|來)|消失|隐藏|隱藏",
    has_spaces=False,
)
_JAPANESE = Language(
    before="[未不非]",
    fillers="",
    after=r"[\p{Script=Hiragana}出来]{0,8}?(?:ません|ない|なかった)|に?失敗|不可|なし",
    in_step="ない|ません|なかった|なくな|非表示|消え",
    has_spaces=False,
)
_LANGUAGES = (_ENGLISH, _FRENCH, _GERMAN, _SPANISH, _PORTUGUESE, _CHINESE, _JAPANESE)


def _in_any_language(field: str) -> str:
    patterns = (
        rf"\b(?:{words})(?:\b|(?<=['’]))" if language.has_spaces else words
        for language in _LANGUAGES
        if (words := getattr(language, field))
    )
    return f"(?:{'|'.join(patterns)})"


BEFORE = _in_any_language("before")
FILLERS = _in_any_language("fillers")
AFTER = _in_any_language("after")
PREFIXES = _in_any_language("prefixes")
DOUBTS_BEFORE = _in_any_language("doubts_before")
DOUBTS_AFTER = _in_any_language("doubts_after")

_IN_STEP = _in_any_language("in_step")
_QUOTED = r"""".*?"|“.*?”|„.*?[“”]|«.*?»|「.*?」|『.*?』|(?<!\w)'.*?'(?!\w)|<[^<>]*>|\{[^{}]*\}"""
_IS_PORTUGUESE = r"(?i)\b(?:eu|você|devo|devem?|deveria|vejo|vê|é|uma?|exibid[oa]|aparecem|usuário|página inicial)\b"


def denials_in(step: str, language: str = "") -> list[str]:
    """The step's own words that make it a denial. Those in its quoted values and tokens are the page's.

    `language` is the feature file's, as in `pt`. Without it, Portuguese is told by its commonest words.
    """
    words = regex.sub(_QUOTED, " ", step)
    found = regex.findall(_IN_STEP, words, regex.IGNORECASE)
    is_portuguese = language.startswith("pt") or regex.search(_IS_PORTUGUESE, words)
    return [word for word in found if not (is_portuguese and word.lower() == "no")]
