"""The steps that parse a posting's content, one module each. A step is run again alone when its version changes.

Each has a function `columns`, which gets the postings as their source gave them and returns the columns that it reads
out of them. It builds on another step through `Postings.shared`.
"""

import importlib
import pkgutil
from collections.abc import Callable, Collection, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache
from threading import Lock
from typing import Any, TypeVar

import polars as pl

from job_assets.parsers.vocabulary import Vocabularies

T = TypeVar("T")

# What the source gave is staged under this prefix, where the table has no such column or a step overwrites it.
GIVEN = "given "


@dataclass(frozen=True)
class Postings:
    rows: pl.DataFrame
    vocabularies: Vocabularies
    _results: dict[object, Any] = field(default_factory=dict)
    _locks: dict[object, Lock] = field(default_factory=dict)

    def shared(self, compute: Callable[["Postings"], T]) -> T:
        """Worked out once, however many steps ask."""
        with self._locks.setdefault(compute, Lock()):
            if compute not in self._results:
                self._results[compute] = compute(self)
        result: T = self._results[compute]
        return result


@cache
def parsing_steps() -> dict[str, str]:
    """The module of each, by name. None is imported."""
    return {each.name: f"{__name__}.{each.name}" for each in pkgutil.iter_modules(__path__) if each.name[0] != "_"}


def parsed(
    rows: pl.DataFrame, vocabularies: Vocabularies, steps: Iterable[str], given: Collection[str]
) -> pl.DataFrame:
    """`rows` with the columns of these steps. Those of `given` that they overwrite are kept too."""
    kept = rows.select(pl.selectors.starts_with(GIVEN)).rename(lambda name: name.removeprefix(GIVEN))
    postings = Postings(rows.with_columns(*kept), vocabularies)
    functions = [importlib.import_module(parsing_steps()[step]).columns for step in steps]
    # Polars works through one column of text on one core, so the steps run side by side.
    with ThreadPoolExecutor(max(len(functions), 1)) as pool:
        found = [each for columns in pool.map(postings.shared, functions) for each in columns]
    overwritten = (postings.rows[each.name].alias(GIVEN + each.name) for each in found if each.name in given)
    return rows.with_columns(*found, *overwritten)
