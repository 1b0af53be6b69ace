"""What a search asks for. Its fields are the parameters of a URL and the options of the command alike."""

import re
from collections.abc import Iterable
from datetime import date
from functools import cache
from typing import Annotated, Any, Literal, get_origin, get_type_hints

import msgspec
from msgspec import Meta

from job_assets.core.errors import JobAssetsError

MAX_TEXT_CHARACTERS = 300
MAX_PAGE_SIZE = 100
MAX_DEPTH = 2_000  # results, which a search must rank to show the last of them
_MAX_VALUES = 20

_Name = Annotated[str, Meta(max_length=200)]
Workplace = Literal["remote", "hybrid", "onsite"]
Seniority = Literal["intern", "junior", "mid", "senior", "lead", "manager", "executive"]
EmploymentType = Literal["full_time", "part_time", "contract", "temporary", "internship", "volunteer"]


class QueryError(JobAssetsError):
    """The search cannot be run as it was asked for."""


def _several(description: str) -> Meta:
    return Meta(description=description, max_length=_MAX_VALUES)


class Query(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Filters combine with "and". The values of one filter combine with "or", but all skills are required."""

    q: Annotated[str, Meta(description='Words, "a phrase", a prefix*, -unwanted, this OR that.')] = ""
    skill: Annotated[tuple[_Name, ...], _several("A skill that the job needs, under any of its names.")] = ()
    country: Annotated[tuple[_Name, ...], _several("The ISO code or English name of a country.")] = ()
    city: Annotated[_Name, Meta(description="A city, such as `Göteborg` or `Portland, ME`.")] = ""
    radius_km: Annotated[int, Meta(description="How far from the city.", ge=0, le=500)] = 0
    workplace: Annotated[tuple[Workplace, ...], _several("Where the work is done.")] = ()
    seniority: Annotated[tuple[Seniority, ...], _several("The level.")] = ()
    employment_type: Annotated[tuple[EmploymentType, ...], _several("The kind of contract.")] = ()
    provider: Annotated[tuple[_Name, ...], _several("The id of a site that the opening was posted on.")] = ()
    company: Annotated[tuple[_Name, ...], _several("The employer's id or name.")] = ()
    min_pay: Annotated[int, Meta(description="Least yearly US dollars. Estimates do not count.", ge=0, le=10**9)] = 0
    max_pay: Annotated[int, Meta(description="Most yearly US dollars.", ge=0, le=10**9)] = 0
    days: Annotated[int, Meta(description="Published today or up to this many days before.", ge=0, le=36_500)] = 0
    since: Annotated[date | None, Meta(description="Published on or after this day, as 2024-05-31.")] = None
    relocation: Annotated[bool, Meta(description="It offers help with moving.")] = False
    says_sponsors: Annotated[bool, Meta(description="The posting says that it sponsors a visa.")] = False
    has_sponsored: Annotated[bool, Meta(description="The employer has sponsored in the job's country.")] = False
    status: Annotated[
        Literal["auto", "open", "historical", "all"],
        Meta(description="`auto` gives open postings, or historical ones if no open one matches."),
    ] = "auto"
    sort: Annotated[Literal["relevance", "date", "pay"], Meta(description="Without words, relevance is date.")] = (
        "relevance"
    )
    page: Annotated[int, Meta(description="The page, from 1.", ge=1, le=MAX_DEPTH)] = 1
    page_size: Annotated[int, Meta(description="Results on a page.", ge=1, le=MAX_PAGE_SIZE)] = 20

    def __post_init__(self) -> None:
        if self.page * self.page_size > MAX_DEPTH:
            raise QueryError(f"A search shows its first {MAX_DEPTH:,} results. Add words or filters to see others.")

    @classmethod
    def from_parameters(cls, parameters: Iterable[tuple[str, str]]) -> "Query":
        """From names and values as text. Blank values and unknown names are ignored, and long words are cut."""
        given: dict[str, Any] = {}
        for name, typed in parameters:
            # A command line can hold bytes that are not text.
            value = typed.encode(errors="replace").decode().strip()
            if value and name in REPEATABLE:
                given.setdefault(name, {})[value] = None
            elif value:
                given[name] = value[:MAX_TEXT_CHARACTERS] if name == "q" else value
        try:
            return msgspec.convert({k: [*v] if k in REPEATABLE else v for k, v in given.items()}, cls, strict=False)
        except msgspec.ValidationError as error:
            name = re.findall(r"`\$\.(\w+)", str(error))[-1]
            raise QueryError(f"Correct `{name}`: {str(error).rpartition(' - at ')[0]}. {described()[name]}") from error

    def parameters(self) -> list[tuple[str, str]]:
        """What differs from the defaults, ready for `urlencode`."""
        fields = msgspec.to_builtins(self).items()
        pairs = ((name, each) for name, value in fields for each in (value if name in REPEATABLE else [value]))
        return [(name, "true" if value is True else str(value)) for name, value in pairs]

    def toggled(self, name: str, value: str) -> "Query":
        """The first page, with this value of a filter added, or taken away if it is there."""
        dropped = ("page", "radius_km") if name == "city" else ("page",)  # a city's count is of that city alone
        kept = [pair for pair in self.parameters() if pair[0] not in dropped]
        if (name, value) in kept:
            return self.from_parameters(pair for pair in kept if pair != (name, value))
        others = [pair for pair in kept if pair[0] == name][: 1 - _MAX_VALUES]
        return self.from_parameters([*(pair for pair in kept if pair not in others), (name, value)])


REPEATABLE = frozenset(name for name, kind in get_type_hints(Query).items() if get_origin(kind) is tuple)


@cache
def described() -> dict[str, str]:
    """What each parameter means, with the values that it takes if they are few."""
    descriptions = {}
    for name, field in msgspec.json.schema(Query)["$defs"]["Query"]["properties"].items():
        choices = field.get("items", field).get("enum")
        descriptions[name] = field["description"] + (f" One of: {', '.join(choices)}." if choices else "")
    return descriptions
