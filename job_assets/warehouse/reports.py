"""The reports: one SQL file each in `sql/reports/`, described by the comments at its top.

-- What it shows, in one line.
-- param top integer = 20: how many rows
-- param country country: a code or name; without a default the value is null
-- params filters min_sample    (those that report_parameters.py declares)
-- headline                     (also an asset, with a preview in the UI)

The rest is a Jinja template, which can call the macros of `sql/reports/shared/`.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from job_assets.core.errors import JobAssetsError
from job_assets.core.sql_files import SQL
from job_assets.warehouse.report_filters import EMPLOYERS_OF, countries_of_cities
from job_assets.warehouse.report_macros import expanded
from job_assets.warehouse.report_parameters import FILTERS, SHARED, Parameter, ParameterError, texts_of
from job_assets.warehouse.snapshot import Snapshot

_PARAMETER = re.compile(r"^-- param (\w+) ([\w|]+)(?: = (.*?))?: (.+)$", re.MULTILINE)
_SHARED_PARAMETERS = re.compile(r"^-- params (.+)$", re.MULTILINE)
_PAY_COLUMN = re.compile(r"(\bAS \w+_)usd\b")


@dataclass(frozen=True)
class Report:
    name: str
    description: str
    parameters: tuple[Parameter, ...]
    is_headline: bool
    template: str

    @cached_property
    def sql(self) -> str:
        """With its macros written out, and without comments. Parameters are written $name."""
        return re.sub(r"(?m)^\s*--.*\n", "", expanded(self.template, self.name))

    @property
    def takes_filters(self) -> bool:
        return set(FILTERS) <= set(self.parameters)

    def sql_for(self, arguments: Mapping[str, Any]) -> str:
        """With the columns of pay named after the currency that was asked for."""
        is_converted = SHARED["money"][0] in self.parameters
        return _PAY_COLUMN.sub(rf"\1{arguments['currency'].lower()}", self.sql) if is_converted else self.sql

    def arguments(self, given: Mapping[str, Any], snapshot: Snapshot) -> dict[str, Any]:
        read = self.read(given)
        for parameter in self.parameters:
            if parameter.type in EMPLOYERS_OF and (names := read[parameter.name]):
                from job_assets.warehouse.employer_names import id_pattern_in

                read[parameter.name] = id_pattern_in(snapshot, EMPLOYERS_OF[parameter.type], names)
        return read

    def read(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Checks the values. Unless one names an employer, these are the arguments."""
        known = [parameter.name for parameter in self.parameters]
        if unknown := given.keys() - known:
            raise ParameterError(f"{self.name} has no parameter {min(unknown)}. It has: {', '.join(known) or 'none'}.")
        read = {p.name: p.read(given.get(p.name)) for p in self.parameters}
        if self.takes_filters:
            if read["since"] and read["until"] and read["since"] > read["until"]:
                raise ParameterError(f"Correct since or until: {read['since']} is later than {read['until']}.")
            if read.get("remote") and read["city"] and not read["country"]:  # then the city brings its country
                read["country"] = SHARED["country"][0].read(countries_of_cities(texts_of(given["city"])))
        return read


def _parameters(text: str, name: str) -> tuple[Parameter, ...]:
    """Its own come first, and replace a shared one of the same name."""
    own = {found[1]: Parameter(*found.groups()) for found in _PARAMETER.finditer(text)}
    groups = " ".join(_SHARED_PARAMETERS.findall(text)).split()
    if unknown := set(groups) - SHARED.keys():
        raise JobAssetsError(f"The report {name} asks for the params {min(unknown)}. There are: {', '.join(SHARED)}.")
    return (*own.values(), *(each for group in groups for each in SHARED[group] if each.name not in own))


def parsed_report(name: str, text: str) -> Report:
    return Report(
        name=name,
        description=text.partition("\n")[0].removeprefix("-- "),
        parameters=_parameters(text, name),
        is_headline="\n-- headline\n" in text,
        template=text,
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
