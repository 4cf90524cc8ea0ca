"""What the training methods' options share."""

from graphwsd.base.errors import GraphwsdError

RESTART = 0.15
"""PageRank's usual chance of going back to the start."""


def check_limits(options: object, **limits: tuple[float, float]) -> None:
    for option, (low, high) in limits.items():
        if not low <= getattr(options, option) <= high:
            raise GraphwsdError(f"{option.replace('_', ' ')} must be from {low} to {high}")
