"""Saved replies of the feeds. They are of today, so the demo has open jobs."""

import json
from datetime import UTC, datetime, time
from html import escape
from pathlib import Path
from typing import Any

from job_assets.operations.demo.world import EMPLOYERS, OTHER_CITIES, ROLES, US_CITIES, Job, jobs

_BERLIN, _AMSTERDAM, _LISBON, _LONDON, _ = OTHER_CITIES
_HUBS = (_BERLIN, _AMSTERDAM, _LONDON, *US_CITIES[:3])


def _published(job: Job) -> datetime:
    return datetime.combine(job.published_on, time(), UTC)


def _pay(job: Job) -> str:
    return f"{job.low:,} - {job.high:,} {job.city.currency} per year"


def greenhouse_post(job: Job) -> dict[str, Any]:
    return {
        "id": job.number,
        "internal_job_id": job.number + 1,
        "title": job.title,
        "company_name": job.employer.name,
        "absolute_url": job.url,
        "location": {"name": f"Remote - {job.city}" if job.is_remote else str(job.city)},
        "first_published": _published(job).isoformat(),
        "content": escape(f"{job.html}<p>The salary is {_pay(job)}.</p>"),
        "departments": [{"id": 1, "name": "Engineering"}],
    }


def _arbeitnow(job: Job) -> dict[str, Any]:
    return {
        "slug": f"{job.title.lower().replace(' ', '-')}-{job.number}",
        "company_name": job.employer.name,
        "title": job.title,
        "description": job.html,
        "remote": job.is_remote,
        "url": job.url,
        "tags": job.skills,
        "job_types": ["Full-time permanent"],
        "location": job.city.name,
        "created_at": int(_published(job).timestamp()),
    }


def _remotive(job: Job) -> dict[str, Any]:
    return {
        "id": job.number,
        "url": job.url,
        "title": job.title,
        "company_name": job.employer.name,
        "tags": job.skills,
        "job_type": "full_time",
        "publication_date": f"{_published(job):%FT%T}",
        "candidate_required_location": "USA" if job.city.country_code == "US" else job.city.area,
        "salary": _pay(job),
        "description": job.html,
    }


def _landing_jobs(job: Job) -> dict[str, Any]:
    return {
        "id": job.number,
        "url": f"https://landing.example/at/{job.employer.name.lower().replace(' ', '-')}/{job.number}",
        "title": job.title,
        "role_description": job.html,
        "type": "Full-time",
        "remote": job.is_remote,
        "relocation_paid": job.employer.sponsors,
        "gross_salary_low": job.low,
        "gross_salary_high": job.high,
        "currency_code": job.city.currency,
        "locations": [{"city": job.city.name, "country_code": job.city.country_code}],
        "tags": job.skills,
        "published_at": _published(job).isoformat(),
    }


def _jboard_replies() -> dict[str, list[dict[str, Any]]]:
    return {
        "employers": [
            {"id": number, "name": employer.name, "website": employer.url, "have_posted_jobs": True}
            for number, employer in enumerate(EMPLOYERS, 1)
        ],
        "categories": [
            {"id": number, "name": name, "parent_id": 1 if number > 1 else None, "sort_order": number}
            for number, name in enumerate(("Technology", *(role.title for role in ROLES)), 1)
        ],
        "alert-subscriptions": [
            {"id": number, "email": f"reader{number}@example.com", "query": role.title, "tags": role.skills[:2]}
            for number, role in enumerate(ROLES, 1)
        ],
    }


def write(folder: Path) -> None:
    in_berlin = jobs("arbeitnow", 60, cities=(_BERLIN,))
    replies: dict[str, Any] = {
        "greenhouse": {"jobs": list(map(greenhouse_post, jobs("greenhouse", 180, cities=_HUBS)))},
        "arbeitnow": {"data": list(map(_arbeitnow, in_berlin))},
        "arbeitnow-visa": {
            "data": [_arbeitnow(job) for job in in_berlin[::2] if job.employer.sponsors],
            "links": {"first": "https://arbeitnow.example/api/job-board-api?visa_sponsorship=true&page=1"},
        },
        "remotive": {"jobs": list(map(_remotive, jobs("remotive", 30, cities=_HUBS)))},
        "landing-jobs": list(map(_landing_jobs, jobs("landing", 40, cities=(_LISBON, _AMSTERDAM, _BERLIN)))),
        **{f"jboard-{name}": {"data": rows} for name, rows in _jboard_replies().items()},
    }
    for name, reply in replies.items():
        (folder / f"{name}.json").write_text(json.dumps(reply), encoding="utf-8")
