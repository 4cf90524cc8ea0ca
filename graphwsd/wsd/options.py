"""Checking a training method's options."""

from graphwsd.base.errors import GraphwsdError


def check_limits(options: object, **limits: tuple[float, float]) -> None:
    for option, (low, high) in limits.items():
        if not low <= getattr(options, option) <= high:
            raise GraphwsdError(f"{option.replace('_', ' ')} must be from {low} to {high}")
