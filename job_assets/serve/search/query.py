"""What a search asks for. Its fields are the parameters of a URL and the options of the command alike."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from functools import cache
from typing import Annotated, Any, Literal, get_origin, get_type_hints

import msgspec
from msgspec import Meta

from job_assets.core.errors import JobAssetsError
from job_assets.warehouse.report_values import READERS

MAX_TEXT_CHARACTERS = 300
MAX_PAGE_SIZE = 100
MAX_DEPTH = 2_000  # results, which a search must rank to show the last of them
MAX_VALUES = 20
ORDER_AND_PAGE = ("sort", "page", "page_size")  # the parameters that do not select

_Name = Annotated[str, Meta(max_length=200)]
Workplace = Literal["remote", "hybrid", "onsite"]
Seniority = Literal["intern", "junior", "mid", "senior", "lead", "manager", "executive"]
EmploymentType = Literal["full_time", "part_time", "contract", "temporary", "internship", "volunteer"]
Degree = Literal["none", "high_school", "associate", "bachelor", "master", "doctorate"]
# A comma can be part of one such value, so these are parted only once the whole is known to name nothing.
_NAMED_WITH_COMMAS = ("country", "city", "occupation", "company", "exclude_company")
_DAYS = {"since": "first_day", "until": "last_day"}
_CHOICES = ("workplace", "seniority", "employment_type", "degree", "status", "sort")


class QueryError(JobAssetsError):
    """The search cannot be run as it was asked for."""


def listed(typed: str, separator: str = ",") -> list[str]:
    return [value for part in typed.split(separator) if (value := part.strip())]


def _several(description: str) -> Meta:
    return Meta(description=description, max_length=MAX_VALUES)


class Query(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Filters combine with "and". The values of one filter combine with "or", but all skills are required."""

    q: Annotated[str, Meta(description='Words, "a phrase", a prefix*, -unwanted, this OR that.')] = ""
    skill: Annotated[tuple[_Name, ...], _several("A skill that the job needs, under any of its names.")] = ()
    country: Annotated[tuple[_Name, ...], _several("The ISO code or English name of a country.")] = ()
    region: Annotated[tuple[_Name, ...], _several("A state or province, such as `Texas` or `TX`.")] = ()
    city: Annotated[tuple[_Name, ...], _several("A city, such as `Göteborg` or `Portland, ME`.")] = ()
    radius_km: Annotated[int, Meta(description="How far from a city.", ge=0, le=500)] = 0
    occupation: Annotated[tuple[_Name, ...], _several("A SOC code, a major group such as 15, or a name.")] = ()
    workplace: Annotated[tuple[Workplace, ...], _several("Where the work is done.")] = ()
    seniority: Annotated[tuple[Seniority, ...], _several("The level.")] = ()
    employment_type: Annotated[tuple[EmploymentType, ...], _several("The kind of contract.")] = ()
    provider: Annotated[tuple[_Name, ...], _several("The id of a site that the opening was posted on.")] = ()
    source: Annotated[tuple[_Name, ...], _several("A source that read the opening.")] = ()
    company: Annotated[tuple[_Name, ...], _several("The employer's id or name.")] = ()
    exclude_company: Annotated[tuple[_Name, ...], _several("The id or name of an employer to leave out.")] = ()
    min_pay: Annotated[int, Meta(description="Least yearly pay, at the middle of a range.", ge=0, le=10**12)] = 0
    max_pay: Annotated[int, Meta(description="Most yearly pay. Estimates count for neither.", ge=0, le=10**12)] = 0
    currency: Annotated[str, Meta(description="The ISO code of those amounts.", pattern="^[A-Za-z]{3}$")] = "USD"
    max_years: Annotated[
        Annotated[int, Meta(ge=0, le=80)] | None,
        Meta(description="Your years of experience. Hides jobs that require more."),
    ] = None
    degree: Annotated[Degree | None, Meta(description="Your highest degree. Hides jobs that require more.")] = None
    language: Annotated[tuple[_Name, ...], _several("A language that you speak. Hides jobs that require others.")] = ()
    days: Annotated[int, Meta(description="Published today or up to this many days before.", ge=0, le=36_500)] = 0
    since: Annotated[date | None, Meta(description="Published on or after this day, month or year, as 2024-05.")] = None
    until: Annotated[date | None, Meta(description="Published on or before this day, month or year.")] = None
    relocation: Annotated[bool, Meta(description="It offers help with moving.")] = False
    says_sponsors: Annotated[bool, Meta(description="The posting says that it sponsors a visa.")] = False
    has_sponsored: Annotated[bool, Meta(description="The employer has sponsored in the job's country.")] = False
    hide_no_sponsorship: Annotated[bool, Meta(description="Hides jobs that say they do not sponsor.")] = False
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
            value = _plain_choice(value) if name in _CHOICES else value
            if name in ("min_pay", "max_pay"):
                value = _plain_amount(value)
            if name in _DAYS:
                with suppress(ValueError):  # the conversion below explains it
                    value = str(READERS[_DAYS[name]](value))
            if value and name in REPEATABLE:
                values = listed(value, ";" if name in _NAMED_WITH_COMMAS else ",")
                given.setdefault(name, {}).update(dict.fromkeys(values))
            elif value:
                given[name] = value[:MAX_TEXT_CHARACTERS] if name == "q" else value
        try:
            return msgspec.convert({k: [*v] if k in REPEATABLE else v for k, v in given.items()}, cls, strict=False)
        except msgspec.ValidationError as error:
            name = re.findall(r"`\$\.(\w+)", str(error))[-1]
            raise QueryError(f"Correct `{name}`: {str(error).rpartition(' - at ')[0]}. {described()[name]}") from error

    def parameters(self) -> list[tuple[str, str]]:
        """What differs from the defaults, ready for `urlencode`."""
        # msgspec omits a default text only if it is the very same object.
        fields = [(n, value) for n, value in msgspec.to_builtins(self).items() if value != getattr(Query(), n)]
        pairs = ((name, each) for name, value in fields for each in (value if name in REPEATABLE else [value]))
        return [(name, "true" if value is True else str(value)) for name, value in pairs]

    def toggled(self, name: str, value: str) -> "Query":
        """The first page, with this value of a filter added, or taken away if it is there."""
        dropped = ("page", "radius_km") if name == "city" else ("page",)  # a city's count is of that city alone
        kept = [pair for pair in self.parameters() if pair[0] not in dropped]
        if (name, value) in kept:
            return self.from_parameters(pair for pair in kept if pair != (name, value))
        others = [pair for pair in kept if pair[0] == name][: 1 - MAX_VALUES]
        return self.from_parameters([*(pair for pair in kept if pair not in others), (name, value)])


def _plain_choice(typed: str) -> str:
    """`Full-time` as full_time, and `on site` as onsite."""
    return re.sub(r"(?<=\w)[ -](?=\w)", "_", typed.lower()).replace("on_site", "onsite")


def _plain_amount(typed: str) -> str:
    """`70,000`, `70.000`, `70 000` and `70k` as 70000."""
    if re.fullmatch(r"\d{1,3}(?:[,. \xa0'’]\d{2,3})*[,. \xa0'’]\d{3}", typed):
        return re.sub(r"\D", "", typed)
    thousands = re.fullmatch(r"(\d{1,9}(?:\.\d+)?) ?[kK]", typed)
    return str(round(float(thousands[1]) * 1000)) if thousands else typed


REPEATABLE = frozenset(name for name, kind in get_type_hints(Query).items() if get_origin(kind) is tuple)


@cache
def described() -> dict[str, str]:
    """What each parameter means, with the values that it takes if they are few."""
    descriptions = {}
    for name, field in msgspec.json.schema(Query)["$defs"]["Query"]["properties"].items():
        choices = field.get("items", field.get("anyOf", [field])[0]).get("enum")
        descriptions[name] = field["description"] + (f" One of: {', '.join(choices)}." if choices else "")
    return descriptions
