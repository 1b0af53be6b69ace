"""All that is known of one job, one company or one skill. The pages show it, and the API gives it as it is."""

from typing import Any

import msgspec
from fastapi import HTTPException

from job_assets.core import clock
from job_assets.serve.employers.filings import FilingQuery
from job_assets.serve.search.results import Posting
from job_assets.serve.web.employers import Company
from job_assets.serve.web.pay_context import pay_context
from job_assets.serve.web.site import Site

_Rows = list[dict[str, Any]]
_MOST_ROWS = 50  # of any one list


class Job(msgspec.Struct):
    """One opening, under the posting that stands for it."""

    posting: Posting
    is_open: bool
    description: str
    postings: _Rows  # everywhere that it was posted
    history: _Rows
    sponsorship: _Rows  # the employer's record, by country
    # For its occupation, in its area and around its date. Each names these, and its sample.
    occupation_wages: dict[str, Any] | None = None  # in all certified US filings
    employer_wages: dict[str, Any] | None = None  # in its employer's
    survey_wages: dict[str, Any] | None = None  # of all workers, by the OEWS


class Skill(msgspec.Struct):
    """One skill."""

    details: dict[str, Any]
    months: _Rows
    pay: _Rows  # by seniority
    employers: _Rows
    supply: _Rows  # against demand, by country


def _missing(site: Site, what: str) -> HTTPException:
    if site.is_current or site.is_empty:
        return HTTPException(404, f"There is no such {what} in the warehouse.")
    return HTTPException(503, f"This {what} is not among the pages yet, which are being updated.", {"Retry-After": "5"})


def find_job(site: Site, vacancy_id: str) -> Job:
    """The id of any of an opening's postings finds it."""
    index, lookups = site.searcher.index(), site.lookups
    found = index.posting(vacancy_id)
    if found is None and (cross_post := lookups.row("cross_posts", vacancy_id)):
        found = index.posting(cross_post["primary_id"])
    if found is None:
        raise _missing(site, "job")
    posting, description = found
    postings = lookups.rows("postings", posting.opening_id, _MOST_ROWS)
    return Job(
        posting,
        posting.is_open_on(clock.now().date()),
        description,
        postings,
        _history(postings, lookups.rows("changes", posting.opening_id, _MOST_ROWS)),
        lookups.rows("sponsorship", posting.company_id),
        **pay_context(lookups, posting.opening_id, posting.company_id),
    )


def _history(postings: _Rows, changes: _Rows) -> _Rows:
    """Newest first."""
    events = [
        {"day": each[column], "event": event, "provider_id": each["provider_id"], "detail": None}
        for each in postings
        for column, event in (("published_on", "published"), ("first_seen_on", "first seen"))
        if each[column] and (event == "published" or not each["published_on"])
    ]
    return sorted([*events, *changes], key=lambda event: event["day"])[::-1]


def find_company(site: Site, query: FilingQuery) -> Company:
    if not (company := site.employers.company(query)):
        raise _missing(site, "company")
    return company


def find_skill(site: Site, typed: str) -> Skill:
    """Under any of its names."""
    lookups, tag = site.lookups, site.searcher.index().names.skill(typed)
    if not (details := lookups.row("skills", tag)):
        raise _missing(site, "skill")
    own = {row["month"]: row["openings"] for row in lookups.rows("skill_months", tag)}
    months = [
        {"month": row["month"], "openings": own.get(row["month"], 0), "all_openings": row["openings"]}
        for row in (lookups.rows("skill_months") if own else ())
    ]
    pay = {row["seniority"]: row for row in lookups.rows("skill_pay", tag)}
    overall = pay.pop("all", {})
    return Skill(
        details
        | {"openings_with_pay": overall.get("openings", 0), "median_yearly_usd": overall.get("median_yearly_usd")},
        months,
        list(pay.values()),
        lookups.rows("skill_employers", tag),
        lookups.rows("skill_supply", tag, 8),
    )
