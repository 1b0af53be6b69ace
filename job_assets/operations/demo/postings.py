"""Samples of the sources that are files of postings."""

import gzip
import json
from datetime import UTC, datetime, time
from pathlib import Path
from typing import Any

from job_assets.operations.demo.world import OTHER_CITIES, US_CITIES, Job, jobs, write_csv

_DAY_MILLISECONDS = 86_400_000
_MUNICIPALITY_CODES = ("0180", "1480", "1280", "0380", "0580")


def _linkedin(job: Job) -> dict[str, Any]:
    listed = datetime.combine(job.published_on, time(15), UTC).timestamp() * 1000
    return {
        "job_id": job.number,
        "company_name": job.employer.name,
        "title": job.title,
        "description": job.text,
        "max_salary": float(job.high),
        "pay_period": "YEARLY",
        "location": job.city,
        "min_salary": float(job.low),
        "formatted_work_type": "Full-time",
        "original_listed_time": listed,
        "remote_allowed": 1.0 if job.is_remote else "",
        "job_posting_url": job.url,
        "listed_time": listed,
        "closed_time": listed + (10 + job.number % 50) * _DAY_MILLISECONDS,
        "currency": "USD",
    }


def _glassdoor(job: Job) -> dict[str, Any]:
    return {
        "Job Title": job.title,
        "Salary Estimate": f"${job.low // 1000}K-${job.high // 1000}K (Glassdoor est.)" if job.number % 4 else -1,
        "Job Description": job.text,
        "Rating": job.employer.rating,
        "Company Name": f"{job.employer.name}\n{job.employer.rating}",
        "Location": job.city,
        "Size": job.employer.size,
        "Sector": job.employer.sector,
        "date_data_created": "2024-06-01",
    }


def _indeed(job: Job) -> dict[str, Any]:
    return {
        "Companies": job.employer.name,
        "Jobs": job.title,
        "Locations": job.city,
        "Easy_Apply": "Easy Apply",
        "Rating": job.employer.rating,
        "Summary": f" Experience with {', '.join(job.skills)}…",
        "date_data_created": "2024-03-15",
    }


def _dice(job: Job) -> dict[str, Any]:
    return {
        "advertiserurl": job.url,
        "company": job.employer.legal_name.title(),
        "employmenttype_jobstatus": "Full Time",
        "jobdescription": job.text,
        "joblocation_address": job.city,
        "jobtitle": job.title,
        "postdate": "2 weeks ago",
        "shift": f"Telecommuting {'' if job.is_remote else 'not '}available|Travel not required",
        "skills": ", ".join(job.skills),
        "uniq_id": f"{job.number:032x}",
    }


def _monster(job: Job) -> dict[str, Any]:
    return {
        "country_code": "US",
        "date_added": f"{job.published_on:%m/%d/%Y}",
        "job_description": job.text,
        "job_title": f"{job.title} Job in {job.city.name}",
        "job_type": "Full Time Employee",
        "location": job.city,
        "organization": job.employer.sector,
        "page_url": job.url,
        "salary": f"{job.low:,.2f} - {job.high:,.2f} $ /year",
        "uniq_id": f"{job.number:032x}",
    }


def _jobspy(job: Job) -> dict[str, Any]:
    return {
        "id": f"in-{job.number:x}",
        "site": "indeed",
        "job_url": job.url,
        "title": job.title,
        "company": job.employer.name,
        "location": job.city,
        "date_posted": job.published_on,
        "job_type": "fulltime",
        "interval": "yearly",
        "min_amount": float(job.low),
        "max_amount": float(job.high),
        "currency": job.city.currency,
        "is_remote": job.is_remote,
        "description": job.text.replace("What you bring:", "**What you bring:**").replace("\n- ", "\n* "),
        "company_url_direct": job.employer.url,
    }


def _custom(job: Job) -> dict[str, Any]:
    return {
        "title": job.title,
        "company": job.employer.name,
        "location": job.city,
        "description": job.html,
        "salary": f"{job.city.currency} {job.low:,} - {job.high:,} a year",
        "url": job.url,
        "published_at": job.published_on,
    }


def _jobtech(job: Job) -> dict[str, Any]:
    return {
        "PLATSNUMMER": f"00{job.published_on:%y}-{job.number}",
        "ANTAL_AKT_PLATSER": "1",
        "PLATSRUBRIK": job.title,
        "ARBETSTID": "Heltid",
        "AG_NAMN": f"{job.employer.name} AB",
        "PLATSBESKRIVNING": f"{job.employer.name} är ett påhittat företag. Du kan {', '.join(job.skills)}.",
        "FORSTA_PUBLICERINGSDATUM": job.published_on.isoformat(),
        "KOMMUN_KOD": _MUNICIPALITY_CODES[job.number % len(_MUNICIPALITY_CODES)],
    }


def write(folder: Path) -> None:
    write_csv(folder / "linkedin-2024.csv", map(_linkedin, jobs("linkedin", 300, 2024)))
    write_csv(folder / "glassdoor-2024.csv", map(_glassdoor, jobs("glassdoor", 120, 2024)))
    write_csv(folder / "indeed-2024.csv", map(_indeed, jobs("indeed", 80, 2024)))
    write_csv(folder / "dice.csv", map(_dice, jobs("dice", 100, 2016)))
    write_csv(folder / "monster.csv", map(_monster, jobs("monster", 60, 2016)))
    recent = jobs("recent", 240, cities=US_CITIES + OTHER_CITIES * 2)
    write_csv(folder / "jobspy.csv", map(_jobspy, recent[:200]))
    # Twenty of these are also in the JobSpy export, as cross-posts.
    write_csv(folder / "my-jobs.csv", map(_custom, recent[180:]), delimiter=";")
    for year in (2016, 2017):
        lines = "".join(json.dumps(_jobtech(job)) + "\n" for job in jobs(f"jobtech {year}", 150, year))
        (folder / f"jobtech-{year}.jsonl.gz").write_bytes(gzip.compress(lines.encode(), mtime=0))
