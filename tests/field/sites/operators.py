"""The mechanical one-line changes. None rewords a label, since a rewording may be harmless."""

import re

_TAG = r"<(?:a|div|h[1-6]|input|li|ul|p|span|td|th|tr|table|button|label|nav|section)(?=[\s>])"
OPERATORS = {
    ".html": {
        "value dropped": (r"\{\{ *(?!block\.super)[^}]*\}\}", ""),
        "text dropped": (r"\{% (?:trans|translate) [^%]*[\"'] %\}", ""),
        "condition negated": (r"\{% (if|elif) (?!not )", r"{% \1 not "),
        "condition unnegated": (r"\{% (if|elif) not ", r"{% \1 "),
        "first item skipped": (r"(\{% for [\w, ]+ in [\w.]+) %\}", r'\1|slice:"1:" %}'),
        "part dropped": (r"\{% (?:include|component) [^%]*%\}", ""),
        "element hidden": (f"({_TAG})", r'\1 style="display:none"'),
        "element invisible": (f"({_TAG})", r'\1 style="visibility:hidden"'),
    },
    ".py": {
        "condition negated": (r"^(if|elif) (.+):$", r"\1 not (\2):"),
        "comparison reversed": (r" == ", " != "),
        "and for or": (r" or ", " and "),
        "or for and": (r" and ", " or "),
        "false for true": (r"\bTrue\b", "False"),
        "true for false": (r"\bFalse\b", "True"),
        "off by one": (r"(?<![\w.\"'])(\d+)(?![\w.\"'])", r"(\1 + 1)"),
        "count off by one": (r"(\.count\(\)|\blen\(\w+\))", r"\1 + 1"),
        "call dropped": (r"^[\w.]+\(.*\)$", "pass"),
        "call skipped": (r"^([\w.]+\()$", r"False and \1"),
        "result dropped": (r"^return (?!True|False|None).*[^(\[{]$", 'return ""'),
        "value dropped": (r"^(\"\w+\": )[\w.]+(?:\(.*\))?,$", r'\1"",'),
    },
    ".js": {
        "condition negated": (r"^if ?\((.+)\) \{$", r"if (!(\1)) {"),
        "comparison reversed": (r" === ", " !== "),
        "call dropped": (r"^[\w.$]+\(.*\);$", ";"),
        "assignment dropped": (r"^[\w.]+ \+?= .*;$", ";"),
        "count off by one": (r"\.length\b", ".length + 1"),
    },
}


def defects_of(file, number, line):
    """Every defect that an operator makes of this line."""
    before = line.strip()
    for kind, (pattern, replacement) in OPERATORS[file[file.rindex(".") :]].items():
        if (after := re.sub(pattern, replacement, before, count=1)) != before:
            yield {"file": file, "line": number, "kind": kind, "before": before, "after": after}
