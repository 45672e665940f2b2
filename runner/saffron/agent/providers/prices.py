"""Dollars for tokens. `prices` in the config overrides this table."""

from collections.abc import Mapping

from saffron_schema.config import Price
from saffron_schema.proposal import Usage

# By the start of a model's id; the longest match counts, so a new release has its family's latest known price.
_PRICES = {
    "claude-fable": Price(input=10, output=50, cache_read=0.25),
    "claude-fable-5-2": Price(input=8, output=40, cache_read=0.25),
    "claude-mythos": Price(input=10, output=50, cache_read=0.25),
    "claude-opus": Price(input=4, output=20, cache_read=0.2),
    "claude-opus-4": Price(input=5, output=25),
    "claude-sonnet": Price(input=2, output=10),
    "claude-sonnet-4": Price(input=3, output=15),
    "claude-haiku": Price(input=0.1, output=0.5),
    "claude-haiku-3": Price(input=0.8, output=4),
    "claude-haiku-4": Price(input=1, output=5),
}
_LONG_PROMPT = 100_000
_LONG_PROMPT_PRICES = {"claude-haiku": Price(input=0.5, output=2.5)}
# These ids are also the start of later, cheaper releases.
_EXACT = {
    "claude-opus-5": Price(input=5, output=25),
    "claude-fable-5": Price(input=10, output=50),
    "claude-mythos-5": Price(input=10, output=50),
}


def price_of(model: str, overrides: Mapping[str, Price], *, prompt_tokens: int = 0) -> Price | None:
    """For one request, whose prompt has so many tokens."""
    listed = _PRICES | _LONG_PROMPT_PRICES if prompt_tokens > _LONG_PROMPT else _PRICES
    return _longest(model, overrides) or _EXACT.get(model) or _longest(model, listed)


def _longest(model: str, prices: Mapping[str, Price]) -> Price | None:
    start = max(filter(model.startswith, prices), key=len, default=None)
    return None if start is None else prices[start]


def cost(usage: Usage, price: Price) -> float:
    read = price.input * 0.1 if price.cache_read is None else price.cache_read
    write = price.input * 1.25 if price.cache_write is None else price.cache_write
    fresh = usage.input_tokens * price.input + usage.output_tokens * price.output
    return (fresh + usage.cache_read_tokens * read + usage.cache_write_tokens * write) / 1_000_000
