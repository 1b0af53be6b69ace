"""The invented employers and jobs that all samples draw on, so that the sources join up as real ones do."""

import csv
import random
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from job_assets.core import clock


@dataclass(frozen=True)
class Employer:
    name: str
    legal_name: str
    sector: str
    size: str
    rating: float
    sponsors: bool

    @property
    def slug(self) -> str:
        return self.name.lower().replace(" ", "")

    @property
    def url(self) -> str:
        return f"https://{self.slug}.example"


@dataclass(frozen=True)
class City:
    name: str
    area: str  # the state's code in the US, else the country's name
    country_code: str
    currency: str
    pay_level: float  # local currency for one dollar of a US salary

    def __str__(self) -> str:
        return f"{self.name}, {self.area}"


@dataclass(frozen=True)
class Role:
    title: str
    soc_code: str
    soc_title: str
    pay: int
    skills: tuple[str, ...]


EMPLOYERS = (
    Employer(
        "Quillfeather Analytics",
        "QUILLFEATHER ANALYTICS INC",
        "Information Technology",
        "201 to 500 employees",
        4.3,
        True,
    ),
    Employer(
        "Moonbase Freight",
        "MOONBASE FREIGHT SERVICES LLC",
        "Transportation & Logistics",
        "1001 to 5000 employees",
        3.7,
        True,
    ),
    Employer("Gingerbread Robotics", "GINGERBREAD ROBOTICS, INC.", "Manufacturing", "51 to 200 employees", 4.6, True),
    Employer("Teapot Dynamo", "TEAPOT DYNAMO CORPORATION", "Energy & Utilities", "5001 to 10000 employees", 3.9, True),
    Employer("Wobblegong Health", "WOBBLEGONG HEALTH LLC", "Health Care", "501 to 1000 employees", 3.5, False),
    Employer("Atlantis Ledgerworks", "ATLANTIS LEDGERWORKS LTD", "Finance", "1001 to 5000 employees", 4.0, True),
    Employer("Snorkelwood Games", "SNORKELWOOD GAMES INC", "Media", "51 to 200 employees", 4.4, False),
    Employer("Marzipan Orbital", "MARZIPAN ORBITAL CORP", "Aerospace & Defense", "201 to 500 employees", 4.1, False),
    Employer("Dodo Revival Labs", "DODO REVIVAL LABS INC", "Biotech & Pharmaceuticals", "1 to 50 employees", 4.8, True),
    Employer("Pumpernickel Cloud", "PUMPERNICKEL CLOUD LLC", "Information Technology", "10000+ employees", 4.2, True),
    Employer("Lilliput Outfitters", "LILLIPUT OUTFITTERS CO", "Retail", "501 to 1000 employees", 3.2, False),
    Employer("Jabberwock Mutual", "JABBERWOCK MUTUAL INC", "Insurance", "5001 to 10000 employees", 3.6, False),
)
US_CITIES = tuple(
    City(name, state, "US", "USD", level)
    for name, state, level in (
        ("San Francisco", "CA", 1.3), ("Seattle", "WA", 1.2), ("New York", "NY", 1.2), ("Austin", "TX", 1.0),
        ("Denver", "CO", 0.95), ("Chicago", "IL", 1.0), ("Boston", "MA", 1.1), ("Atlanta", "GA", 0.9),
    )
)  # fmt: skip
OTHER_CITIES = (
    City("Berlin", "Germany", "DE", "EUR", 0.65),
    City("Amsterdam", "Netherlands", "NL", "EUR", 0.65),
    City("Lisbon", "Portugal", "PT", "EUR", 0.4),
    City("London", "United Kingdom", "GB", "GBP", 0.6),
    City("Toronto", "Canada", "CA", "CAD", 1.0),
)
ROLES = (
    Role(
        "Data Engineer",
        "15-1243",
        "Database Architects",
        125_000,
        ("Python", "SQL", "Apache Spark", "Airflow", "Kafka", "dbt", "AWS"),
    ),
    Role(
        "Data Scientist",
        "15-2051",
        "Data Scientists",
        130_000,
        ("Python", "SQL", "machine learning", "PyTorch", "pandas", "statistics"),
    ),
    Role(
        "Backend Developer",
        "15-1252",
        "Software Developers",
        128_000,
        ("Java", "Golang", "PostgreSQL", "Kubernetes", "Redis", "Python"),
    ),
    Role(
        "Frontend Developer",
        "15-1254",
        "Web Developers",
        112_000,
        ("JavaScript", "TypeScript", "React", "CSS", "GraphQL", "Node.js"),
    ),
    Role(
        "Software Engineer",
        "15-1252",
        "Software Developers",
        132_000,
        ("C++", "C#", ".NET", "Linux", "Git", "Docker", "Azure"),
    ),
    Role(
        "DevOps Engineer",
        "15-1244",
        "Network and Computer Systems Administrators",
        122_000,
        ("Terraform", "Kubernetes", "AWS", "Docker", "Linux"),
    ),
    Role(
        "Business Analyst",
        "13-1111",
        "Management Analysts",
        88_000,
        ("SQL", "Tableau", "Power BI", "Microsoft Excel", "Jira"),
    ),
)
_LEVELS = (("Junior ", 0.7), ("", 1.0), ("", 1.0), ("Senior ", 1.3), ("Lead ", 1.5))
_PROJECTS = (
    "route parcels between imaginary islands",
    "forecast demand for left-handed teacups",
    "count the sheep of insomniacs",
    "price insurance for sandcastles",
    "schedule repairs of rainbow bridges",
    "translate whale song into invoices",
    "keep our cloud of actual clouds running",
    "match lost socks at scale",
    "audit the ledgers of dragons",
)
_PERKS = (
    "A hammock beside every desk.",
    "Thirty days of leave, and one for your cat's birthday.",
    "Soup on Thursdays.",
    "A budget for books and kites.",
    "Meetings end when the sand runs out.",
    "A yearly trip to a town that is on no map.",
)


@dataclass(frozen=True)
class Job:
    number: int
    employer: Employer
    role: Role
    title: str
    city: City
    low: int
    high: int
    skills: tuple[str, ...]
    published_on: date
    is_remote: bool
    paragraphs: tuple[str, ...]

    @property
    def url(self) -> str:
        return f"{self.employer.url}/jobs/{self.number}"

    @property
    def text(self) -> str:
        asked = "\n".join(f"- Experience with {skill}" for skill in self.skills)
        return "\n\n".join((self.paragraphs[0], f"What you bring:\n{asked}", *self.paragraphs[1:]))

    @property
    def html(self) -> str:
        first, *others = (f"<p>{paragraph}</p>" for paragraph in self.paragraphs)
        asked = "".join(f"<li>Experience with {skill}</li>" for skill in self.skills)
        return f"{first}<h3>What you bring:</h3><ul>{asked}</ul>{''.join(others)}"


def jobs(seed: str, count: int, year: int | None = None, cities: tuple[City, ...] = US_CITIES) -> list[Job]:
    """The same jobs for the same seed. Without a year, they are from the last four weeks."""
    pick = random.Random(seed)
    last_day, days = (date(year, 12, 31), 365) if year else (clock.now().date(), 28)
    return [_job(pick, last_day - timedelta(days=pick.randrange(days)), pick.choice(cities)) for _ in range(count)]


def _job(pick: random.Random, published_on: date, city: City) -> Job:
    (employer,) = pick.choices(EMPLOYERS, weights=range(len(EMPLOYERS) + 3, 3, -1))
    role, (level, factor) = pick.choice(ROLES), pick.choice(_LEVELS)
    low = int(round(role.pay * factor * city.pay_level * pick.uniform(0.85, 1.0), -3))
    visa = "Visa sponsorship is available for this role." if employer.sponsors else "We cannot sponsor visas."
    projects = " and ".join(pick.sample(_PROJECTS, 2))
    paragraphs = (
        f"{employer.name} is a fictional company. As our {level}{role.title} you will {projects}.",
        " ".join(pick.sample(_PERKS, 2)),
        *([visa] if pick.random() < 0.5 else []),
    )
    skills = tuple(pick.sample(role.skills, 4))
    number, high = pick.randrange(10**8, 10**9), int(round(low * 1.2, -3))
    return Job(
        number,
        employer,
        role,
        level + role.title,
        city,
        low,
        high,
        skills,
        published_on,
        pick.random() < 0.2,
        paragraphs,
    )


def write_csv(path: Path, rows: Iterable[Mapping[str, Any]], delimiter: str = ",") -> None:
    listed = list(rows)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(listed[0]), delimiter=delimiter)
        writer.writeheader()
        writer.writerows(listed)
