"""A cached property for work that can take a while."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import cached_property
from typing import Any, TypeVar

T = TypeVar("T")


def cached_work(function: Callable[[Any], T]) -> "cached_property[T]":
    """In Python 3.11 all objects share a property's lock, so a slow run would hold up others."""
    cached = cached_property(function)
    vars(cached)["lock"] = nullcontext()
    return cached
