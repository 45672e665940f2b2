"""English that pages use. The patterns in `IN_PAGE` mean the same in Python and in JavaScript, and ignore case."""

import re

from saffron.wording.english.cues import AGE

IN_PAGE = {
    "labelNote": r"\s*\((required|optional)\)$",
    "shortcut": r"(?<=\S)\s+\(?((ctrl|cmd|alt|shift|⌘|⇧|⌥)\s*\+\s*|[⌘⇧⌥]\s*)+\S{1,6}?\)?$",
    "accessKey": r"(?<=\S)\s*\[((ctrl|cmd|alt|shift|option)[-+ ])*[^\s\d\]]\]$",
    "filter": r"filter|search|facet|refine",
    "success": r"\b(success(ful(ly)?)?|succeeded|thanks?|saved|created|added|updated|deleted|removed|sent|done)\b",
    "failure": r"\b(not|no|never|nothing|cannot|unable|errors?|fail(ed|ure)?|invalid|wrong|denied)\b|n['’]t\b",
    "userMenu": r"^(user|account|profile|avatar)( (menu|dropdown))?$",
    "signOut": r"\b(sign|log) ?(out|off)\b",
    "plural": r"(?<=\p{L}{3})s$",
    "linking": r" (for|of|on|to|from|about)$",
    "search": r"^\s*search\b",
    "sort": r"^(toggle )?sort",
    "closer": r"^\s*((close|dismiss)\b.*|[×✕✖x]|no,? thanks|not now|got it!?)\s*$",
    "clear": r"^clear\b",
    "cancel": r"^cancel$",
    "anyDialog": r"^(confirm|confirmation|modal)$",
    "prompt": r"^(-+|(-+ ?)?((please )?(select|choose|pick)|(type to )?search)"
    r"( (an?|one|the|your)\b.*)?(\.\.\.|…| ?-+)?)$",
    "nothingHere": r"^(sorry, |there (are|is|were) )?(no|0|zero) \p{L}[^.]{0,60}(\.|$)|^nothing\b|\bis empty\b|^empty$",
    "surelyNothing": r"^(sorry|there)\b|^\S+( \S+){1,2}(?<!s)s[.!]?$|^\S+[.!]?$"
    r"|\b(found|yet|available|match\w*|results?|empty|here|data|content|activity|history|to (show|display|see|do))\b",
    "startsWithPlural": r"^\S+( \S+){1,2}(?<!s)s\b",
    "nextMonth": r"^(go to )?(the )?next( month)?\b(?! year)|^[›>→]$",
    "previousMonth": r"^(go to )?(the )?prev(ious)?( month)?\b(?! year)|^[‹<←]$",
    "age": AGE.pattern,
    "year": r"^year\b",
    "month": r"^month\b",
    "day": r"^day\b",
}

BROKEN_VALUE = r"\b(?:NaN|undefined|null|Infinity|Invalid Date)\b|\[object \w+\]|\{\{.*\}\}"
"""What a program prints when it has no value to print."""

YES = ("yes", "y", "true", "on", "checked", "ticked", "x", "1")
NO = ("no", "n", "false", "off", "unchecked", "unticked", "0", "")
ANSWERS = {True: ("OK", "Yes", "Confirm", "Accept"), False: ("Cancel", "No", "Dismiss", "Close")}
"""The buttons that accept and that dismiss a dialog in the page."""
POSSESSIVE = r"^(my|his|her|their) "
ONLY_TYPES = r"\b(?:typ(?:e|es|ed|ing)|search(?:es|ed|ing)?)\b"
"""A step that says this types into a searchable list, and leaves the choice to a later step."""
SUGGESTIONS = r"(the )?((suggestions?|autocomplete|options)( list)?|list of suggestions|results)"
"""What steps call the list that is open."""
SEARCH = "search"
MANY_LINES = r"\b(editor|text ?area)\b"
"""What steps call a field of many lines."""

NAMES_AN_ID = re.compile(r"\b(?:id|no|nr|number|ref|reference|order|ticket|invoice)\b\W{0,3}\d", re.IGNORECASE)
OPENS_A_RECORD = re.compile("edit|view|open|show|details", re.IGNORECASE)
