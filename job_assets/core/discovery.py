"""Finds what a package's modules declare, so that a new source, table or command needs no list edited."""

import importlib
import pkgutil
from types import ModuleType
from typing import TypeVar

T = TypeVar("T")


def modules_of(package: str) -> list[ModuleType]:
    found = pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}.")
    return [importlib.import_module(module.name) for module in found]


def declared_in(package: str, kind: type[T]) -> list[T]:
    """Every module-level instance of `kind`, once, in the order of the modules' names."""
    values = (value for module in modules_of(package) for value in vars(module).values())
    return list({id(value): value for value in values if isinstance(value, kind)}.values())
