"""Amounts of money as pages write them, and the sums that `expectAmount` compares them with."""

import ast
import re
from decimal import ROUND_HALF_UP, Decimal, DecimalException

from saffron.values.scope import Values
from saffron.values.tokens import Token, TokenError, split

CENT = Decimal("0.01")
_SIGN = r"[$¢£¤¥\u20a0-\u20c0฿円元]"
_CURRENCY = (
    rf"(?:[A-Z]{{0,2}}{_SIGN}|(?<![^\W\d])(?:USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|SEK|NOK|DKK|PLN|CZK|kr|zł|Kč)(?![^\W\d]))"
)
_MINUS = r"[-\u2212\u2013]"
# A plain space groups digits only where a decimal comma or a currency follows: "2 100.00" is a count and a price.
_NUMBER = rf"""
      \d{{1,3}} (?:[\u00a0\u202f\u2009'’]\d{{3}})+ (?:[.,]\d+)? (?!\d)
    | \d{{1,3}} (?:\ \d{{3}})+ (?: ,\d\d?(?!\d) | (?:\.\d\d)?(?=\s?{_CURRENCY}(?!\s?\d)) )
    | \d+ (?:[.,]\d+)*
    | (?<![\w.]) \.\d+
"""
_AMOUNT = re.compile(
    rf"""(?P<open>\()? (?P<minus>(?<![\w.,]){_MINUS}|\u2212\s)?
    (?:(?P<before>{_CURRENCY})\s?(?P<inner>{_MINUS})?)? (?P<number>{_NUMBER})
    (?:\s?(?P<after>{_CURRENCY})(?!\d))? (?P<close>\))?""",
    re.VERBOSE,
)
_OPERATORS = {"plus": "+", "minus": "-", "\u2212": "-", "times": "*", "×": "*", "x": "*"}
_OPERATIONS = {ast.Add: Decimal.__add__, ast.Sub: Decimal.__sub__, ast.Mult: Decimal.__mul__}
_WORD = re.compile(rf"{_CURRENCY}|(?P<number>\d+(?:[.,]\d+)*%?|\.\d+)|[^\W\d]\w*|\S")


def parse_amounts(text: str) -> list[Decimal]:
    """Every number in `text`, in either decimal style: `$1,234.50` and `1.234,50 €` are the same."""
    return [amount for amount, _ in _amounts(text)]


def the_amount(text: str) -> Decimal | None:
    """The one number in `text`, or the one that has a currency. None when that leaves a choice."""
    found = _amounts(text)
    choices = {amount for amount, has_currency in found if has_currency} or {amount for amount, _ in found}
    return choices.pop() if len(choices) == 1 else None


def evaluate(expression: str, values: Values, step: int) -> Decimal:
    """A sum of captures, tokens and numbers, rounded to the cent."""
    terms = [term for part in split(expression) for term in terms_of(part, values, step)]
    # Python parses it, with a name in place of each number, so that none becomes a float.
    numbers = {f"n{at}": term for at, term in enumerate(terms) if isinstance(term, Decimal)}
    source = " ".join(term if isinstance(term, str) else f"n{at}" for at, term in enumerate(terms))
    try:
        return _worked_out(ast.parse(source, mode="eval").body, numbers).quantize(CENT, ROUND_HALF_UP)
    except (SyntaxError, RecursionError, MemoryError, DecimalException):
        hint = "Join captures and numbers with +, - and *, as in {captured:price} * 2 + 4.50."
        raise TokenError(f'"{expression}" is not a sum', hint) from None


def _amounts(text: str) -> list[tuple[Decimal, bool]]:
    found = []
    for match in _AMOUNT.finditer(text):
        has_currency = bool(match["before"] or match["after"])
        # Accountants bracket a negative amount, but "Total ($5.00)" is only an aside.
        bracketed = match["open"] and match["close"] and has_currency and match[0] == text.strip()
        if (number := _number(match["number"])) is not None:
            found.append((-number if match["minus"] or match["inner"] or bracketed else number, has_currency))
    return found


def _number(written: str) -> Decimal | None:
    """None for digits that are no number, such as 25.12.2026."""
    digits = re.sub(r"[^\d.,]", "", written)
    if re.fullmatch(r"[1-9]\d{0,2}(?:(?:,\d{2,3})*,\d{3}|(?:\.\d{3})+)", written):
        return Decimal(re.sub("[.,]", "", digits))  # money has no third decimal, so 1.234 is thousands
    if grouped := re.fullmatch(r"(\d*|\d{1,3}(?:,\d{2,3})+)\.(\d+)|(\d*|\d{1,3}(?:\.\d{3})+),(\d+)", digits):
        return Decimal(f"{re.sub('[.,]', '', grouped[1] or grouped[3] or '0')}.{grouped[2] or grouped[4]}")
    return Decimal(digits) if digits.isdecimal() else None


def terms_of(part: str | Token, values: Values, step: int) -> list[Decimal | str]:
    if isinstance(part, Token):
        text = values.resolve(part.text, step)
        # A tester's 1.125 is a rate; only a page's is thousands.
        plain = part.kind != "captured" and re.fullmatch(r"-?\d+\.\d+", text)
        return [Decimal(text) if plain else _amount_of(part.text, text)]
    terms: list[Decimal | str] = []
    for match in _WORD.finditer(part):
        word = match[0]
        if match["number"]:
            figures = word.removesuffix("%")
            number = Decimal(figures) if re.fullmatch(r"\d*\.\d+", figures) else _amount_of(word, figures)
            terms.append(number / 100 if word.endswith("%") else number)
        elif word in values.captured:
            terms.append(_amount_of(word, values.captured[word]))
        elif word.lower() in _OPERATORS or word in "+-*()":
            terms.append(_OPERATORS.get(word.lower(), word))
        elif not re.fullmatch(_CURRENCY, word):
            raise TokenError(f'"{word}" is not a number, a capture, or one of plus, minus and times')
    return terms


def _amount_of(name: str, text: str) -> Decimal:
    amount = the_amount(text)
    if amount is None:
        fault = "more than one amount" if parse_amounts(text) else "no amount"
        raise TokenError(f'{name} is "{text}", which holds {fault}')
    return amount


def _worked_out(node: ast.expr, numbers: dict[str, Decimal]) -> Decimal:
    match node:
        case ast.Name(name):
            return numbers[name]
        case ast.UnaryOp(ast.USub(), operand):
            return -_worked_out(operand, numbers)
        case ast.BinOp(left, sign, right):
            return _OPERATIONS[type(sign)](_worked_out(left, numbers), _worked_out(right, numbers))
    raise SyntaxError
