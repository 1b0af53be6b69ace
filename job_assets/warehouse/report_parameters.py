"""A report's parameters, and those that reports share. The command, Python, dashboards and API all go by these."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from job_assets.core.errors import JobAssetsError
from job_assets.core.model.postings import JOB_VACANCIES
from job_assets.warehouse.report_filters import EMPLOYERS_OF, PATTERNS, employer_names
from job_assets.warehouse.report_values import EXPECTED, READERS

MOST_CHARACTERS = 2_000
LEAST_SAMPLE = 5


class ParameterError(JobAssetsError):
    """The report cannot be run as it was asked for."""


def texts_of(value: Any) -> list[str]:
    """One value or several, as text. Blank ones are dropped, as a form sends them."""
    values = value if isinstance(value, list | tuple | set | frozenset) else [value]
    # A command line can hold bytes that are not text.
    texts = (str(each).encode(errors="replace").decode().strip() for each in values if each is not None)
    return list(filter(None, texts))


@dataclass(frozen=True)
class Parameter:
    name: str
    type: str
    default: str | None
    description: str

    @property
    def takes_several(self) -> bool:
        return self.type in PATTERNS | EMPLOYERS_OF

    def read(self, value: Any) -> Any:
        return self._read(tuple(texts_of(value) or texts_of(self.default)))

    @lru_cache(maxsize=256)  # noqa: B019 (a dashboard reads each filter for each of its reports)
    def _read(self, texts: tuple[str, ...]) -> Any:
        if len(texts) > 1 and not self.takes_several:
            raise ParameterError(f"Correct {self.name}: it takes one value, and was given {len(texts)}.")
        if sum(map(len, texts)) > MOST_CHARACTERS:
            raise ParameterError(f"Correct {self.name}: it takes at most {MOST_CHARACTERS:,} characters.")
        if not texts:
            return None
        choices = {choice: choice for choice in self.type.split("|")}
        try:
            if self.takes_several:
                return PATTERNS.get(self.type, employer_names)(texts)
            return READERS[self.type](texts[0]) if self.type in READERS else choices[texts[0].lower()]
        except (KeyError, ValueError) as error:
            expected = EXPECTED.get(self.type) or (self.description if self.takes_several else _one_of(*choices))
            typed = ", ".join(texts)
            raise ParameterError(f"Correct {self.name}: it must be {expected}. It was {typed!r}.") from error


def _one_of(*choices: str) -> str:
    return f"{', '.join(choices[:-1])} or {choices[-1]}" if choices[1:] else choices[0]


FILTERS = (
    Parameter("since", "first_day", None, "published on or after this day, month or year"),
    Parameter("until", "last_day", None, "published on or before this day, month or year"),
    Parameter("country", "any_country", None, "a country's code or name, such as DE or Germany"),
    Parameter("region", "any_region", None, "a state or province, such as Oregon"),
    Parameter("city", "any_city", None, "a city, such as Berlin or `Portland, ME`"),
    Parameter("occupation", "any_occupation", None, "a SOC code such as 15-1252, a major group such as 15, or a name"),
    Parameter("title", "any_words", None, "a part of the job's title, in any case"),
    Parameter("skill", "all_skills", None, "a skill under any of its names; all that are given are required"),
    Parameter("seniority", "any_seniority", None, _one_of(*JOB_VACANCIES.column("seniority").choices)),
    Parameter("workplace", "any_workplace", None, _one_of(*JOB_VACANCIES.column("workplace").choices)),
    Parameter("employer", "any_employer", None, "an employer's name or id"),
    Parameter("source", "any_source", None, "the name of a source, such as greenhouse"),
)
_EVERY_POSTING = Parameter("every_posting", "boolean", "false", "count an opening once for each of its postings")
_SINGLE = (
    *FILTERS,
    Parameter(
        "min_sample",
        "integer",
        str(LEAST_SAMPLE),
        "withhold a figure that rests on fewer openings or filings than this",
    ),
    Parameter("uncapped", "boolean", "false", "let a large employer weigh as much as it has openings"),
    Parameter("estimates", "boolean", "false", "include pay that a site estimated"),
    Parameter("year", "fiscal_year", None, "one fiscal year, or `undated` for the filings that have none"),
)
# What the line `-- params` of a report can name.
SHARED = {parameter.name: (parameter,) for parameter in _SINGLE} | {
    "filters": (*FILTERS, _EVERY_POSTING),
    "money": (
        Parameter("currency", "currency", "USD", "show pay in this currency, whose code then ends the columns' names"),
        Parameter("constant_dollars", "price_year", None, "show pay at the US consumer prices of this year"),
    ),
    "filings": (
        Parameter("state", "any_state", None, "the code or name of the worksite's US state, such as CA"),
        Parameter("occupation", "any_filed_occupation", None, "a name, or the start of a SOC code as filed or of 2018"),
        Parameter("employer", "any_filer", None, "a brand or legal name, or a part of one"),
    ),
}
