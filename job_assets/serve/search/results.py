"""What a search gives back. All text is plain, and is the postings' own: whoever shows it must escape it."""

from collections.abc import Iterator
from datetime import date, datetime

import msgspec

from job_assets.serve.search.query import Query


class Marked(msgspec.Struct, frozen=True):
    """Text, with the start and end of each match, counted in characters."""

    text: str
    matches: tuple[tuple[int, int], ...] = ()

    def parts(self) -> Iterator[tuple[str, bool]]:
        """The whole text in pieces, and whether each is a match."""
        done = 0
        for start, end in self.matches:
            yield self.text[done:start], False
            yield self.text[start:end], True
            done = end
        yield self.text[done:], False


class Posting(msgspec.Struct, frozen=True):
    """An opening as `openings` has it. `id` is that of its primary posting."""

    id: str
    opening_id: str
    title: str
    company_id: str | None
    company_name: str | None
    location: str | None
    country_code: str | None
    workplace: str | None
    seniority: str | None
    employment_type: str | None
    skills: tuple[str, ...]  # tags
    salary: float | None
    salary_max: float | None
    currency_code: str | None
    salary_frequency: str | None
    salary_yearly_usd: float | None
    salary_is_estimate: bool | None
    visa_sponsorship: str | None  # no, if any posting of the opening says so
    # The employer has, in a country of this job, and no posting of it says no. None if the employer has no record.
    has_sponsored: bool | None
    has_relocation_package: bool | None
    published_at: datetime | None
    first_seen_on: date | None
    closed_on: date | None
    open_until: date | None
    provider_id: str
    providers: tuple[str, ...]  # of all the opening's postings
    remote_url: str | None
    requires_right_to_work: bool | None = None  # true, if any posting of the opening says so
    sponsor_record: str | None = None  # the evidence for `has_sponsored`
    occupation_code: str | None = None
    preferred_skills: tuple[str, ...] = ()  # those of `skills` that it does not require
    min_years_experience: int | None = None
    min_degree: str | None = None
    languages: tuple[str, ...] = ()

    def is_open_on(self, day: date) -> bool:
        return self.open_until is not None and self.open_until >= day


class Hit(msgspec.Struct, frozen=True):
    posting: Posting
    is_open: bool
    title: Marked
    snippet: Marked


class FacetValue(msgspec.Struct, frozen=True):
    value: str  # for `Query.toggled`
    label: str
    count: int
    is_selected: bool


class Results(msgspec.Struct, frozen=True):
    query: Query  # as it was understood: skills, countries, companies and cities have their canonical names
    total: int
    hits: tuple[Hit, ...]
    facets: dict[str, tuple[FacetValue, ...]]  # by the name of the filter
    open_total: int
    historical_total: int
    fell_back: bool  # no open posting matched, so these are historical
    corrections: dict[str, str]  # a word as typed, and the commonest word that was searched for besides
    pages: int  # that can be asked for
