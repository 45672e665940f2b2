"""Numbers, positions and units of time, as steps write them."""

_CARDINALS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
NUMBERS = {word: number for number, word in enumerate(_CARDINALS)}
NUMBERS |= {"fifteen": 15, "twenty": 20, "thirty": 30, "sixty": 60}
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")

WAITING_UNITS = {"ms": 1, "millisecond": 1, "s": 1000, "sec": 1000, "second": 1000, "min": 60_000, "minute": 60_000}
"""In milliseconds. Nobody really waits for an hour."""
CLOCK_UNITS = WAITING_UNITS | {"hour": 3_600_000, "day": 86_400_000, "week": 604_800_000}


def continues_a_number(word: str) -> bool:
    """As the second word does in `twenty five`, `one hundred` and `1 000`."""
    return word.lower() in (*NUMBERS, "dozen", "hundred", "thousand", "million") or (
        len(word) == 3 and word.isdecimal()
    )


def milliseconds_in(unit: str, units: dict[str, int]) -> int:
    """0 for a word that is none of `units`, nor its plural."""
    return units.get(unit) or units.get(unit.removesuffix("s"), 0)


def ordinal_suffix(number: int) -> str:
    return "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
