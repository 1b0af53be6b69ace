"""The Stack Overflow Developer Survey, from 2017 on. Its licence (ODbL) asks for credit and for sharing alike."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

import polars as pl

from job_assets.core import clock
from job_assets.core.model.survey import DEVELOPERS
from job_assets.ingest.declaration import Context, Layout, RowKind, Source, Value
from job_assets.ingest.downloads.declaration import Download, Remote
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.headers import plain, possible_headers
from job_assets.ingest.reading.rows import REASON
from job_assets.parsers.developer_roles.developer_roles import roles_named
from job_assets.parsers.distinct import map_distinct
from job_assets.parsers.place.countries import country_code, country_name
from job_assets.parsers.place.location import place_columns
from job_assets.parsers.skills.skills import vocabulary_tags
from job_assets.parsers.text.cleaning import clean_line

if TYPE_CHECKING:
    from job_assets.ingest.downloads.site import Site

_TECHNOLOGIES = ("Language", "Database", "Platform", "Framework", "Webframe", "MiscTech", "ToolsTech", "Embedded")
_AS_ANSWERED: dict[str, str | tuple[str, ...]] = {
    "country": "Country",
    "development_area": ("DevType", "DeveloperType", "Role"),
    "student": ("Student", "University"),
    "employment": ("Employment", "EmploymentStatus"),
    "main_education": ("FormalEducation", "EdLevel"),
    "latest_job": ("LastNewJob", "LastHireDate"),
    "productive_hours": "HoursComputer",
    "gender": "Gender",
    "age": "Age",
}
_FIELDS: dict[str, str | tuple[str, ...]] = {
    **_AS_ANSWERED,
    **{name: (f"{name}WorkedWith", f"{name}HaveWorkedWith", f"HaveWorked{name}") for name in _TECHNOLOGIES},
    "person_id": ("Respondent", "ResponseId"),
    "salary_yearly_usd": ("ConvertedSalary", "ConvertedComp", "ConvertedCompYearly"),
    "years_coding": ("YearsCodingProf", "YearsCodePro", "YearsCodedJob"),
    "years_working": "WorkExp",
    "workplace": ("WorkRemote", "RemoteWork", "HomeRemote"),
    "hobby": ("Hobby", "Hobbyist"),
    "contributes": "OpenSourcer",
    "contributes_2018": "OpenSource",
    "activities": "CodingActivities",
    "pastimes": "ProgramHobby",
    "web_roles": "WebDeveloperType",
}
# Later surveys have a column of this name too, in the respondent's own currency.
_OF_2017 = {"salary_yearly_usd": "Salary"}
# Columns that only that year's survey has, or has first.
_MARKS = {
    2017: ("HaveWorkedLanguage", "YearsCodedJob", "DeveloperType", "ProgramHobby"),
    2018: ("YearsCodingProf", "ConvertedSalary", "FrameworkWorkedWith"),
    2019: ("OpenSourcer", "LastHireDate", "WorkRemote", "FizzBuzz"),
    2020: ("NEWDevOps", "NEWJobHunt", "NEWOvertime", "NEWCollabToolsWorkedWith"),
    2021: ("US_State", "UK_Country"),
    2022: ("VersionControlSystem", "VCInteraction", "Blockchain"),
    2023: ("Q120", "TechList", "SOAI", "AISearchHaveWorkedWith"),
    2024: ("Check", "TechDoc", "BuildvsBuy", "AISearchDevHaveWorkedWith"),
    2025: ("EmploymentAddl", "LanguageChoice", "AIAgents", "LearnCodeAI", "AIModelsChoice"),
}
_NEWEST = max(_MARKS)
# How the columns of the newest known survey begin. A later one keeps its marks, and adds questions.
_NEWEST_QUESTIONS = re.compile(
    "responseid|mainbranch|age$|agentuses|edlevel|employment|workexp|learncode|yearscode|devtype|orgsize|icorpm"
    "|remotework|purchaseinfluence|tech(endorse|oppose)|industry|jobsat|newrole|toolcount|country|currency|comptotal"
    "|convertedcomp|language|database|platform|webframe|devenv|opsys|officestack|commplatform"
    "|so(tags|account|visit|duration|part|dev|actions|comm|friction)"
    "|ai(acc|agent|complex|explain|frustration|human|learn|models|open|select|sent|threat|tool)"
)
# Fewer may be an analyst's own.
_NEW_QUESTIONS = 5


def _convert(fields: pl.DataFrame) -> pl.DataFrame:
    activities, remote = pl.col("activities"), pl.col("workplace")
    years = pl.coalesce("years_coding", "years_working")
    pastimes = pl.col("pastimes")
    return fields.with_columns(
        development_area=pl.concat_str("development_area", "web_roles", separator=";", ignore_nulls=True)
        .str.replace_all("; ", ";")
        .replace("", None),
        tags=pl.concat_str(_TECHNOLOGIES, separator=";", ignore_nulls=True),
        years_professional=pl.when(years.str.starts_with("Less"))
        .then(pl.lit("0"))
        .otherwise(years.str.extract(r"(\d+)")),
        hobby=pl.coalesce(
            "hobby",
            pastimes.str.contains("hobby|both").cast(pl.String),
            activities.str.contains("Hobby").cast(pl.String),
        ),
        open_source_contrib=pl.coalesce(
            (pl.col("contributes") != "Never").cast(pl.String),
            # In 2019 the column of this name asks for an opinion instead.
            pl.col("contributes_2018").str.extract("^(Yes|No)$"),
            pastimes.str.contains("open source|both").cast(pl.String),
            activities.str.contains("open-source").cast(pl.String),
        ),
        workplace=pl.when(remote.str.contains("^(Hybrid|A few days|Less than half|About half|More than half)"))
        .then(pl.lit("hybrid"))
        .when(remote.str.contains("^(Remote|Fully remote|All or almost all)"))
        .then(pl.lit("remote"))
        .when(remote.str.contains("(?i)in-person$|Never$"))
        .then(pl.lit("onsite")),
    )


def _survey_year(of_layout: int | None) -> pl.Expr:
    """The layout's year, unless the file says that it is a survey newer than any layout."""
    filed_under = pl.col("partition_key").cast(pl.Int64)
    if of_layout is None:
        return filed_under
    # A whole date in the name is the day of the download.
    is_named_otherwise = pl.col("file").str.contains(rf"{of_layout}|20\d\d[-_.]?[01]\d[-_.]?[0-3]\d")
    return pl.when((filed_under > _NEWEST) & ~is_named_otherwise).then(filed_under).otherwise(of_layout)


def _asks_nothing_new(document: Document) -> bool:
    headers = possible_headers(document, {"responseid"}) if document.format.is_table else ()
    names = next((h.names for h in headers if "responseid" in map(plain, h.names)), ())
    return sum(not _NEWEST_QUESTIONS.match(plain(name)) for name in names) < _NEW_QUESTIONS


def _derive(frame: pl.DataFrame, context: Context) -> pl.DataFrame:
    def plain_name(country: str | None) -> tuple[str | None, str | None]:
        code = country and country_code(country, context.vocabularies)
        return code and country_name(code), code

    frame = frame.with_columns(clean_line(frame[name]).alias(name) for name in _AS_ANSWERED)
    countries = map_distinct(frame.select("country"), plain_name, {"location": pl.String, "country_hint": pl.String})
    places = place_columns(countries, context.vocabularies)["places"]
    year = _survey_year(context.layout.year)
    no_year = pl.lit(f"is filed under a year before {min(_MARKS)}: unload the file, and load it with --partition YEAR")
    return frame.with_columns(
        pl.coalesce(REASON, pl.when(year < min(_MARKS)).then(no_year)),
        survey_year=year,
        country_code=countries["country_hint"],
        places=places,
        location_id=places.list.first().struct.field("id"),
        tags=vocabulary_tags(frame["tags"], context.vocabularies),
        roles=roles_named(frame["development_area"], context.vocabularies),
    )


def _layout(year: int | None) -> Layout:
    marks: dict[str, str | tuple[str, ...]] = {"mark": _MARKS[year]} if year else {}
    return Layout(
        str(year or "columns of the year that it is filed under"),
        _FIELDS | marks | (_OF_2017 if year == 2017 else {}),
        signature=("person_id", "country", *(marks or ["Language"])),
        ignored=("*",),  # each year asks up to 170 other questions
        convert=_convert,
        missing=("NA",),
        year=year,
        claims=_asks_nothing_new if year == _NEWEST else None,
        needs_year=year is None,
    )


ANSWERS = RowKind(
    DEVELOPERS,
    {
        **dict.fromkeys((*_AS_ANSWERED, "tags", "workplace"), Value.TEXT),
        **dict.fromkeys(("salary_yearly_usd", "years_professional"), Value.NUMBER),
        **dict.fromkeys(("hobby", "open_source_contrib"), Value.BOOLEAN),
        "person_id": Value.WHOLE_NUMBER,
    },
    _derive,
)


def _find(site: "Site") -> Iterator[Remote]:
    for year in range(min(_MARKS), clock.now().year + 1):
        file = "results.csv" if year < 2026 else "survey_results_public.csv"
        url = site.address(f"/media/StackExchange/Survey/main/packages/archive/{year}/{file}")
        yield Remote(url, year, f"survey-{year}.csv", may_be_absent=year > _NEWEST)


SURVEY = Source(
    "survey",
    "The Stack Overflow Developer Survey, from 2017 on (ODbL).",
    ANSWERS,
    # Of layouts that fit equally well the first is taken, and a later year may keep an earlier one's mark.
    tuple(map(_layout, [*reversed(_MARKS), None])),
    download=Download(
        _find,
        "https://media.githubusercontent.com",
        "https://github.com/StackExchange/Survey/tree/main/packages/archive",
        "ODbL 1.0",
        "80 to 200 MB a year",
    ),
)
