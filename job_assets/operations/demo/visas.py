"""Samples of visa and green-card filings, of the registers of sponsors, and of the survey of wages."""

import random
from datetime import timedelta
from pathlib import Path
from typing import Any

from job_assets.core import clock
from job_assets.operations.demo.world import EMPLOYERS, ROLES, US_CITIES, City, Job, Role, jobs, write_csv

_SPONSORS = [employer for employer in EMPLOYERS if employer.sponsors]
_OCTOBER_TO_DECEMBER = timedelta(days=92)  # moves a day into the fiscal year of the same number
_WAGE_LEVELS = {"Junior": "I", "Senior": "III", "Lead": "IV"}
_OF_THE_MEDIAN = {"A_PCT10": 0.6, "A_PCT25": 0.78, "A_MEDIAN": 1, "A_PCT75": 1.25, "A_PCT90": 1.5}


def _filing(job: Job) -> dict[str, Any]:
    decided_on = job.published_on - _OCTOBER_TO_DECEMBER
    is_hourly = job.number % 12 == 0
    return {
        "CASE_NUMBER": f"I-200-{decided_on:%y%j}-{job.number % 10**6:06}",
        "CASE_STATUS": {0: "Denied", 1: "Withdrawn", 2: "Certified - Withdrawn"}.get(job.number % 25, "Certified"),
        "RECEIVED_DATE": decided_on - timedelta(days=7),
        "DECISION_DATE": decided_on,
        "VISA_CLASS": "H-1B" if job.number % 19 else "E-3 Australian",
        "JOB_TITLE": job.title,
        "SOC_CODE": f"{job.role.soc_code}.00",
        "SOC_TITLE": job.role.soc_title,
        "FULL_TIME_POSITION": "Y",
        "TOTAL_WORKER_POSITIONS": 1,
        "EMPLOYER_NAME": job.employer.legal_name,
        "WORKSITE_CITY": job.city.name,
        "WORKSITE_STATE": job.city.area,
        "WAGE_RATE_OF_PAY_FROM": round(job.low / 2080, 2) if is_hourly else job.low,
        "WAGE_UNIT_OF_PAY": "Hour" if is_hourly else "Year",
        "PREVAILING_WAGE": round(job.low * 0.9),
        "PW_UNIT_OF_PAY": "Year",
        "PW_WAGE_LEVEL": _WAGE_LEVELS.get(job.title.split()[0], "II"),
    }


def _green_card(job: Job) -> dict[str, Any]:
    decided_on = job.published_on - _OCTOBER_TO_DECEMBER
    received_on = decided_on - timedelta(days=400)
    return {
        "CASE_NUMBER": f"G-100-{received_on:%y%j}-{job.number % 10**6:06}",
        "CASE_STATUS": {0: "Denied", 1: "Withdrawn"}.get(job.number % 15, "Certified"),
        "RECEIVED_DATE": received_on,
        "DECISION_DATE": decided_on,
        "EMP_BUSINESS_NAME": job.employer.legal_name,
        "PWD_SOC_CODE": f"{job.role.soc_code}.00",
        "PWD_SOC_TITLE": job.role.soc_title,
        "JOB_TITLE": job.title,
        "JOB_OPP_WAGE_FROM": job.low,
        "JOB_OPP_WAGE_PER": "Year",
        "PRIMARY_WORKSITE_CITY": job.city.name,
        "PRIMARY_WORKSITE_STATE": job.city.area,
    }


def _estimate(role: Role, city: City, pick: random.Random) -> dict[str, Any]:
    return {
        "AREA": 90_000 + US_CITIES.index(city),
        "AREA_TITLE": city,
        "OCC_CODE": role.soc_code,
        "OCC_TITLE": role.soc_title,
        "O_GROUP": "detailed",
        "TOT_EMP": pick.randrange(2_000, 40_000, 10),
        **{column: int(round(0.9 * role.pay * city.pay_level * share, -1)) for column, share in _OF_THE_MEDIAN.items()},
    }


def _sponsored(seed: str, count: int, year: int) -> list[Job]:
    return [job for job in jobs(seed, count, year) if job.employer.sponsors]


def write(folder: Path) -> None:
    # Pay is compared only with wages of the years around a job, and the open jobs are from this month.
    pick, year = random.Random("registers"), clock.now().year - 1
    write_csv(folder / f"LCA_Disclosure_Data_FY{year}.csv", map(_filing, _sponsored("h1b", 3000, year)))
    write_csv(folder / f"PERM_Disclosure_Data_FY{year}.csv", map(_green_card, _sponsored("perm", 200, year)))
    occupations = {role.soc_code: role for role in ROLES}.values()
    write_csv(folder / f"MSA_M{year}_dl.csv", (_estimate(r, city, pick) for r in occupations for city in US_CITIES))
    petitions = (
        {
            "Fiscal Year": fiscal_year,
            "Employer": employer.legal_name,
            "Initial Approval": pick.randrange(5, 30),
            "Initial Denial": pick.randrange(3),
            "Continuing Approval": pick.randrange(40),
            "Continuing Denial": pick.randrange(2),
        }
        for fiscal_year in (year - 1, year)
        for employer in _SPONSORS
    )
    write_csv(folder / f"h1b_datahubexport-{year}.csv", petitions)
    licences = (
        {
            "Organisation Name": f"{employer.name} UK Limited",
            "Town/City": "London",
            "Type & Rating": "Worker (A rating)",
            "Route": "Skilled Worker",
        }
        for employer in _SPONSORS[:4]
    )
    write_csv(folder / f"uk-sponsors-{year}.csv", licences)
    assessments = (
        {
            "Province/Territory": "Ontario",
            "Program Stream": "Global Talent Stream",
            "Employer": f"{employer.name} Canada Inc.",
            "Address": "Toronto, ON M5V 0A0",
            "Occupation": "21232-Software developers and programmers",
            "Approved Positions": pick.randrange(1, 9),
        }
        for employer in _SPONSORS[1::2]
    )
    write_csv(folder / f"tfwp_{year}q1_positive_en.csv", assessments)
    recognised = ({"Organisation": f"{e.name} B.V.", "KvK number": f"{n:08}"} for n, e in enumerate(_SPONSORS[::2], 1))
    write_csv(folder / f"ind-sponsors-{year}.csv", recognised)
