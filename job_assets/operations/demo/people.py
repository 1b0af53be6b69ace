"""Samples of candidate applications and of the developer survey."""

import random
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from job_assets.operations.demo.world import write_csv

_FIRST_NAMES = ("Pip", "Wren", "Moss", "Fig", "Juniper", "Tansy", "Quill", "Bramble")
_LAST_NAMES = ("Placeholder", "Sample", "Fictional", "Madeup", "Standin", "Example")
_COUNTRIES = ("United States of America", "Brazil", "Colombia", "Ecuador", "Germany", "Canada")
_TECHNOLOGIES = ("Data Engineer", "DevOps", "Game Development", "Development - Backend", "QA Automation", "Security")
_SENIORITIES = ("Intern", "Trainee", "Junior", "Mid-Level", "Senior", "Lead", "Architect")
_SURVEY_COUNTRIES = ("United States of America",) * 3 + ("Germany", "Sweden", "Netherlands", "Canada")
_SURVEY_ROLES = (
    "Developer, full-stack",
    "Developer, back-end",
    "Developer, front-end",
    "Data engineer",
    "DevOps specialist",
)
# The share of respondents who have worked with each.
_WORKED_WITH = {
    "Language": {
        "JavaScript": 0.62,
        "Python": 0.5,
        "SQL": 0.5,
        "TypeScript": 0.38,
        "Java": 0.3,
        "C#": 0.27,
        "Go": 0.13,
    },
    "Database": {"PostgreSQL": 0.48, "MySQL": 0.4, "Redis": 0.2},
    "Platform": {"Amazon Web Services (AWS)": 0.45, "Microsoft Azure": 0.27},
    "Webframe": {"React": 0.4, "Node.js": 0.4},
    "ToolsTech": {"Docker": 0.54, "Kubernetes": 0.12, "Terraform": 0.06},
}


def _application(pick: random.Random, number: int) -> dict[str, Any]:
    first, last = pick.choice(_FIRST_NAMES), pick.choice(_LAST_NAMES)
    return {
        "First Name": first,
        "Last Name": last,
        "Email": f"{first}.{last}{number}@mail.example".lower(),
        "Application Date": date(2020, 1, 1) + timedelta(days=pick.randrange(1800)),
        "Country": pick.choice(_COUNTRIES),
        "YOE": pick.randrange(25),
        "Seniority": pick.choice(_SENIORITIES),
        "Technology": pick.choice(_TECHNOLOGIES),
        "Code Challenge Score": pick.randint(0, 10),
        "Technical Interview Score": pick.randint(0, 10),
    }


def _answer(pick: random.Random, number: int) -> dict[str, Any]:
    worked_with = {
        f"{kind}HaveWorkedWith": ";".join(name for name, share in shares.items() if pick.random() < share) or "NA"
        for kind, shares in _WORKED_WITH.items()
    }
    return {
        "ResponseId": number,
        "Age": pick.choice(("18-24 years old", "25-34 years old", "35-44 years old")),
        "Employment": "Employed, full-time",
        "RemoteWork": pick.choice(("Remote", "In-person", "Hybrid (some remote, some in-person)")),
        "Check": "Apples",
        "YearsCodePro": pick.randint(1, 20),
        "DevType": pick.choice(_SURVEY_ROLES),
        "Country": pick.choice(_SURVEY_COUNTRIES),
        **worked_with,
        "ConvertedCompYearly": pick.randrange(40_000, 180_000, 500),
    }


def write(folder: Path) -> None:
    pick = random.Random("people")
    write_csv(folder / "candidates.csv", (_application(pick, number) for number in range(2000)), delimiter=";")
    write_csv(folder / "survey_results_public.csv", (_answer(pick, number) for number in range(1, 701)))
