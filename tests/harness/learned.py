"""Tells what a recording notes about the page from what its step asks for."""


def is_learned(key, value):
    return key in ("seen", "pageFingerprint", "setsOff", "landmarks", "despite") or (key, value) == (
        "onErrorPage",
        False,
    )
