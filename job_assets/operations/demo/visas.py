"""Samples of visa filings and of the registers of sponsors."""

import random
from datetime import timedelta
from pathlib import Path
from typing import Any

from job_assets.operations.demo.world import EMPLOYERS, Job, jobs, write_csv

_SPONSORS = [employer for employer in EMPLOYERS if employer.sponsors]


def _filing(job: Job) -> dict[str, Any]:
    decided_on = job.published_on - timedelta(days=92)  # into the fiscal year of the same number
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
    }


def write(folder: Path) -> None:
    pick = random.Random("registers")
    filings = (_filing(job) for job in jobs("h1b", 900, 2024) if job.employer.sponsors)
    write_csv(folder / "LCA_Disclosure_Data_FY2024.csv", filings)
    petitions = (
        {
            "Fiscal Year": year,
            "Employer": employer.legal_name,
            "Initial Approval": pick.randrange(5, 30),
            "Initial Denial": pick.randrange(3),
            "Continuing Approval": pick.randrange(40),
            "Continuing Denial": pick.randrange(2),
        }
        for year in (2023, 2024)
        for employer in _SPONSORS
    )
    write_csv(folder / "h1b_datahubexport-2024.csv", petitions)
    licences = (
        {
            "Organisation Name": f"{employer.name} UK Limited",
            "Town/City": "London",
            "Type & Rating": "Worker (A rating)",
            "Route": "Skilled Worker",
        }
        for employer in _SPONSORS[:4]
    )
    write_csv(folder / "uk-sponsors-2024.csv", licences)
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
    write_csv(folder / "tfwp_2024q1_positive_en.csv", assessments)
    recognised = ({"Organisation": f"{e.name} B.V.", "KvK number": f"{n:08}"} for n, e in enumerate(_SPONSORS[::2], 1))
    write_csv(folder / "ind-sponsors-2024.csv", recognised)
