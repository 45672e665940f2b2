"""A data file's number, which is typed and looked for as it is written there."""


class WrittenNumber(float):
    """One that a float would spell another way, such as 19.90."""

    text: str


def as_written(text: str) -> float:
    if repr(float(text)) == text:
        return float(text)
    number = WrittenNumber(text)
    number.text = text
    return number
