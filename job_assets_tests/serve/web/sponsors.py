"""A small market whose right answers can be worked out by eye."""

from datetime import date

from job_assets.core import clock
from job_assets.operations.demo.world import write_csv
from job_assets_tests.serve.web.serving import MARKUP, postings_file

YEAR = clock.now().year - 1  # a fiscal year that is recent on any day
DEVELOPER, ACCOUNTANT = "15-1252", "13-2011"
MOONBASE, TATA = "MOONBASE FREIGHT SERVICES LLC", "Tata Kettle Consultancy Ltd"
# Employer, title, occupation, worksite, fiscal year, status, wage level, and a wage in thousands for each filing.
FILINGS = (
    (MOONBASE, "SOFTWARE ENGINEER", DEVELOPER, "SEATTLE, WA", YEAR, "Certified", "II", (100, 110, 120, 130, 140)),
    (MOONBASE, "Software Engineer", DEVELOPER, "Seattle, WA", YEAR, "Denied", "II", (300,)),
    (MOONBASE, "Software Engineer", DEVELOPER, "Seattle, WA", YEAR - 8, "Certified", "I", (50,) * 6),
    (MOONBASE, "Senior Software Engineer", DEVELOPER, "Austin, TX", YEAR, "Certified", "IV", (200,) * 4),
    (MOONBASE, "Accountant", ACCOUNTANT, "New York, NY", YEAR, "Certified", "I", (70,) * 4),
    (TATA, "Developer", DEVELOPER, "Seattle, WA", YEAR - 1, "Certified", "I", (80, 90)),
    (TATA, "Developer", DEVELOPER, "Dallas, TX", YEAR, "Certified", "I", (90,) * 60),
    (TATA, "Tester", DEVELOPER, "St. Louis, MO", YEAR, "Certified", "I", (60,)),
    (TATA, "Tester", DEVELOPER, "SAINT LOUIS, MO", YEAR, "Certified", "I", (60,)),
    (TATA, "Tester", DEVELOPER, "Texas, MD", YEAR, "Certified", "I", (60,)),
    (TATA, "Tester", DEVELOPER, "Port Washington, NY", YEAR, "Certified", "I", (60,)),
    ("Untitled Works Inc", "", DEVELOPER, "Boise, ID", YEAR - 9, "Certified", "I", (90,)),
    ("Spring Business Corporation", "Cook", "35-1011", "Boise, ID", YEAR, "Certified", "I", (40,)),
    ("Big Data Teapots Inc", f"=1+1 {MARKUP}", DEVELOPER, "Boise, ID", YEAR, "Certified", "I", (90,)),
    ("Crème Brûlée Labs LLC d/b/a Snorkelwood", "Cook", "35-1011", "Boise, ID", YEAR, "Certified", "I", (40,)),
)
JOBS = {
    "seattle": ("Software Engineer", "Seattle, WA", "$150,000 a year"),
    "austin": ("Backend Software Engineer", "Austin, TX", "$60 an hour"),
    "few": ("Accountant", "New York, NY", "$80,000 a year"),
    "abroad": ("Software Developer", "Berlin, Germany", "€90,000 a year"),
    "nationwide": ("Senior Software Developer", "Remote, United States", ""),
}
# Code, name, kind of area, state, and the median for developers in thousands.
SURVEY = (
    (99, "U.S.", 1, "US", 131),
    (53, "Washington", 2, "WA", 161),
    (48, "Texas", 2, "TX", 128),
    (42660, "Seattle-Tacoma-Bellevue, WA", 4, "WA", 169),
    (19100, "Dallas-Fort Worth-Arlington, TX", 4, "TX", 129),
)


def _filings():
    listed = [(*filing, wage) for *filing, wages in FILINGS for wage in wages]
    for number, (employer, title, occupation, worksite, year, status, level, wage) in enumerate(listed):
        yield {
            "CASE_NUMBER": f"I-200-00001-{number:06}",
            "CASE_STATUS": status,
            "DECISION_DATE": date(year, 3, 1),
            "EMPLOYER_NAME": employer,
            "JOB_TITLE": title,
            "SOC_CODE": occupation,
            **dict(zip(("WORKSITE_CITY", "WORKSITE_STATE"), worksite.split(", "), strict=True)),
            "WAGE_RATE_OF_PAY_FROM": wage * 1000,
            "WAGE_UNIT_OF_PAY": "Year",
            "PW_WAGE_LEVEL": level,
        }


def load_sponsors(warehouse):
    green_cards = (
        {"CASE_NUMBER": f"A-00001-0000{number}", "CASE_STATUS": status, "DECISION_DATE": date(YEAR, 3, 1)}
        | {"EMPLOYER_NAME": MOONBASE, "PW_SOC_CODE": DEVELOPER, "JOB_TITLE": "Architect", "PW_SKILL_LEVEL": "Level IV"}
        | {"WAGE_OFFER_FROM": 180_000, "WAGE_OFFER_UNIT_OF_PAY": "Year", "COUNTRY_OF_CITIZENSHIP": "NARNIA"}
        for number, status in enumerate(("Certified", "Certified-Expired", "Denied"))
    )
    petitions = {"Fiscal Year": YEAR, "Employer": MOONBASE, "Initial Approval": 17, "Initial Denial": 3}
    survey = (
        dict(zip(("AREA", "AREA_TITLE", "AREA_TYPE", "PRIM_STATE"), area, strict=True))
        | {"OCC_CODE": DEVELOPER, "OCC_TITLE": "Software Developers", "O_GROUP": "detailed", "TOT_EMP": 5000}
        | {"A_MEAN": 1000 * median, "A_PCT25": 900 * median, "A_MEDIAN": 1000 * median, "A_PCT75": 1100 * median}
        for *area, median in SURVEY
    )
    tables = {
        "lca.csv": _filings(),
        "perm.csv": green_cards,
        "hub.csv": [petitions | {"Continuing Approval": 0, "Continuing Denial": 0}],
        f"oews_M{YEAR}.csv": survey,
    }
    for name, rows in tables.items():
        write_csv(warehouse.folder / name, rows)
    jobs = [
        {"id": name, "title": title, "company": "Moonbase Freight", "location": place, "salary": pay}
        | {"description": f"You will move data in {name}.", "published_at": clock.now().isoformat()}
        for name, (title, place, pay) in JOBS.items()
    ]
    jobs.append(
        {"id": "cook", "title": "Cook", "company": "Spring", "location": "Tulsa, OK", "expires_at": "2020-01-01"}
    )
    paths = [warehouse.folder / name for name in tables]
    assert warehouse.load(*paths, postings_file(warehouse, "jobs.json", jobs)) == []
    return warehouse
