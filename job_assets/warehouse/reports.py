"""The reports: one SQL file each in `sql/reports/`, described by the comments at its top.

-- What it shows, in one line.
-- param top integer = 20: how many rows
-- param country country: a code or name; without a default the value is null
-- headline                     (also an asset, with a preview in the UI)
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from job_assets.core.errors import JobAssetsError
from job_assets.core.sql_files import SQL
from job_assets.warehouse.report_values import READERS, city_and_country

_PARAMETER = re.compile(r"^-- param (\w+) ([\w|]+)(?: = (.*?))?: (.+)$", re.MULTILINE)


@dataclass(frozen=True)
class Parameter:
    name: str
    type: str
    default: str | None
    description: str

    def read(self, value: Any) -> Any:
        choices = {choice: choice for choice in self.type.split("|")}
        try:
            return None if value is None else READERS.get(self.type, choices.__getitem__)(str(value))
        except (KeyError, ValueError) as error:
            raise JobAssetsError(f"{self.name} must be of type {self.type}, and {value!r} is not.") from error


@dataclass(frozen=True)
class Report:
    name: str
    description: str
    parameters: tuple[Parameter, ...]
    is_headline: bool
    sql: str  # without comments; parameters are written $name

    def arguments(self, given: Mapping[str, Any]) -> dict[str, Any]:
        known = [parameter.name for parameter in self.parameters]
        if unknown := given.keys() - known:
            raise JobAssetsError(f"{self.name} has no parameter {min(unknown)}. It has: {', '.join(known) or 'none'}.")
        read = {p.name: p.read(given.get(p.name, p.default)) for p in self.parameters}
        if read.get("city"):
            read["city"], read["country"] = city_and_country(read["city"], read["country"])
        return read


def parsed_report(name: str, text: str) -> Report:
    return Report(
        name=name,
        description=text.partition("\n")[0].removeprefix("-- "),
        parameters=tuple(Parameter(*found.groups()) for found in _PARAMETER.finditer(text)),
        is_headline="\n-- headline\n" in text,
        sql=re.sub(r"(?m)^\s*--.*\n", "", text),
    )


@cache
def reports() -> dict[str, Report]:
    paths = sorted((SQL / "reports").glob("*.sql"))
    return {path.stem: parsed_report(path.stem, path.read_text(encoding="utf-8")) for path in paths}


def report_named(name: str) -> Report:
    found = reports().get(name.replace("_", "-"))
    if found is None:
        raise JobAssetsError(f"There is no report {name!r}. The reports are: {', '.join(reports())}.")
    return found
