"""A mean with its standard error."""

from collections.abc import Sequence
from math import inf
from statistics import fmean, stdev


def mean_and_error(values: Sequence[float], style: str, scale: float = 1) -> str:
    error = stdev(values) / len(values) ** 0.5 if len(values) > 1 else inf
    return f"{scale * fmean(values):{style}} ± {scale * error:{style.lstrip('+')}}"
