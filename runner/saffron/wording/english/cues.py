"""Words that hint at what a step or a page means, where the grammar cannot say."""

import re

# In a step

CONDITION = re.compile(
    r"\b(if|when(ever)?|unless|should|any|si|wenn|falls|se|als|jeśli|если|om|hvis)\b|もし|場合|如果", re.IGNORECASE
)
"""The step's action may be skipped."""
CLAIM = re.compile(
    r"\b(?:should|must|shall|sees?|verif\w+|expects?|asserts?|ensures?|is|are|am|has|have|contains?|shows?|appears?|that|whether)\b",
    re.IGNORECASE,
)
"""The step says that something is so."""
NEGATION = re.compile(r"\b(?:not?|never|un(?=check|tick|select)|dis(?=abled))|n't", re.IGNORECASE)
"""Two wordings that differ in this are no near duplicates."""
ASKS_FOR_AN_AREA = re.compile(
    r"\b(?:card|row|section|list|table|dialog|modal|form|panel|page|frame|region|area|menu|contains?)\b", re.IGNORECASE
)
"""The step is content with text anywhere in a large element."""
RELATIVE_PERIOD = re.compile(
    r"\b(?:(?:next|last|this|coming) (?:\w+day|week(?:end)?|month|year)|(?:end|start) of (?:the )?(?:month|year))\b",
    re.I,
)
"""The step speaks of a date that moves."""
EMPTIES = re.compile(r"\b(?:clear|empt|eras|delet|remov|blank|leav|nothing|without|reset)", re.IGNORECASE)
"""The step means a field to be empty."""
SAYS_IT_STAYS = re.compile(
    r"\b(?:still|remain(?:s|ed)?|stay(?:s|ed)?|unchanged|ke(?:eps?|pt)|toujours|reste|weiterhin|noch|bleibt|todavía"
    r"|sigue|ainda|ancora|steeds)\b",
    re.IGNORECASE,
)
"""The check is meant to hold before the action too."""
FILLERS = frozenset({"i", "a", "an", "the", "to", "in", "on", "of", "is", "be", "should", "with", "my", "and", "user"})
"""They make two wordings neither alike nor different."""
NAMES_A_FIELD = re.compile(r"\b(fills?|enters?|types?|sets?|selects?)\b")
NAMES_A_CONTROL = re.compile(r"\b(clicks?|press(es)?|taps?|follows?)\b")
"""What the step quotes is an element's name."""
DIALOG_NOUNS = frozenset({"dialog", "modal", "popup"})
ASKS_FOR = {
    "mock": r"mock|stub|fake|simulat|intercept|answer|respond|return|repl(y|ies)|fail|error"
    r"|delay|slow|take|block|abort|time[sd]? ?out|\bdown\b|unavailable|unreachable",
    "unmock": r"mock|stub|again|recover|\bback\b|restor",
    "goOffline": r"off-?line|disconnect|connection|network",
    "goOnline": r"on-?line|connect|network",
    "resize": r"size|window|screen|viewport|wid(e|th)|narrow|phone|mobile|tablet|desktop|\d ?[x×] ?\d",
    "setClock": r"\b(time|date|clock|today|now|it is|it's)\b",
    "advanceClock": r"\b(clock|time|pass(es|ed)?|later|elapsed?|go(es)? by)\b",
    "setCookie": r"cookie",
    "setStorage": r"storage",
}
"""For each action that arranges something, words of which a step must have one before any author may record it."""
LEAVES_OUT = re.compile(
    r"ignor|except|exclu|apart|other than|leav|without|mask|cover|hid|sauf|außer|salvo|behalve", re.IGNORECASE
)
"""A step must say so before any author may leave something out of its check."""
ASKS_FOR_A_PICTURE = re.compile(
    r"look|visual|screenshot|snapshot|picture|baseline|pixel|appearance|layout|design|auss[ie]|sieht|apparence|aspect",
    re.IGNORECASE,
)
"""A first picture always passes, so it must not stand in for a check that the step asks for."""
NAMES_AN_IMPACT = re.compile("minor|moderate|serious|critical|severe|major|grave|blocking", re.IGNORECASE)

# On a page

SUBMITS = re.compile(
    r"\b(save|submit|log ?in|sign ?(in|up)|send|pay|confirm|delete|remove|create|register|place order)\b", re.IGNORECASE
)
"""A control with such a name changes something."""
REFUSAL = re.compile(
    r"\b(?:error|invalid|valid|wrong|incorrect|correct|required|must|cannot|not|no|fail\w*|denied|declined|refused"
    r"|missing|please|already|locked|again|too|unknown|sorry|expired)\b|n['’]t\b",
    re.IGNORECASE,
)
"""A message that turns something down."""
BACKS_OUT = re.compile(r"(?:cancel|no|keep|discard|dismiss|close|not now|never mind)\b", re.IGNORECASE)
"""A control that leaves things as they were."""
_SPAN = r"(?:sec(?:ond)?|min(?:ute)?|hour|hr|day|week|month|year|moment)s?"
AGE = re.compile(
    rf"\b(?:(?:\d+|an?|one|a few) {_SPAN} ago|\d+ ?[smhdwy] ago|in \d+ {_SPAN}|just now|yesterday|\d\d?:\d\d:\d\d"
    # "Opened now" tells when, and "Book now" does not.
    r"|(?<=\w\wed )(?<!eed )(?:now|today|last (?:week|month|year))|(?<=sent )(?:now|today)|now(?= by ))\b",
    re.IGNORECASE,
)
"""Text that is another one a moment later."""
COMMON_VALUES = frozenset({"yes", "true", "false", "off", "none", "null", "n/a"})
"""Meeting one of these twice is chance."""
