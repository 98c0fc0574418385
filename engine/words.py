"""Counts and spans of time in plain English."""

_SPANS = (("day", 86_400), ("hour", 3600), ("minute", 60))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def time_span(seconds: float) -> str:
    """In the largest unit that fits; empty under a minute."""
    spans = (counted(int(seconds // span), unit) for unit, span in _SPANS if seconds >= span)
    return next(spans, "")
