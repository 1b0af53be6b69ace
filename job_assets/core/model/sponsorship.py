"""Each company's record of sponsoring, from the filings and registers of its legal entities."""

from dataclasses import replace

from job_assets.core.model.declaration import Column, Mart, Table, Type
from job_assets.core.model.dimensions import COMPANY_ID
from job_assets.core.model.occupations import OCCUPATION_CODE
from job_assets.core.model.visas import APPROVALS, DENIALS, REGISTER, REGISTER_YEAR, SPONSOR_COUNTRY

_COMPANY = replace(COMPANY_ID, required=True)
_CERTIFIED = Column("certified_filings", Type.INTEGER, "Certified US filings. They are not granted visas.")
_MEDIAN_WAGE = Column("median_filed_wage_usd", Type.MONEY, "Their median yearly wage, without suspect ones.")
_LICENCE = (
    Column("is_licensed", Type.BOOLEAN, "Listed as a sponsor of skilled workers (UK, Netherlands), and still is."),
    Column("has_left", Type.BOOLEAN, "The newest whole copy of the UK or Dutch register no longer lists it."),
)
_RECORD = (
    Column("filings", Type.INTEGER, "US labor condition applications of any status."),
    _CERTIFIED,
    _MEDIAN_WAGE,
    Column("green_card_filings", Type.INTEGER, "US applications for permanent labor certification of any status."),
    Column("certified_green_card_filings", Type.INTEGER, "Those that were certified, even if that has expired."),
    APPROVALS,
    DENIALS,
    *_LICENCE,
    Column("registers", Type.TEXT, "The registers that list it, separated by commas."),
)

_LINK = (
    _COMPANY,
    replace(_COMPANY, name="legal_company_id", description="The employer in the filings or registers."),
    Column("score", Type.FLOAT, "Ranks kinds of evidence, up to 1. It is not a probability."),
    Column("evidence", Type.TEXT, "Why the two are taken for one employer."),
)

EMPLOYER_MATCHES = Table(
    "employer_matches",
    "One company with postings and one legal entity that is or may be the same employer.",
    (*_LINK, Column("is_doubtful", Type.BOOLEAN, "The evidence is too weak for the entity's record to count.")),
    Mart(
        compute="job_assets.warehouse.marts.employers:matched",
        reads=("job_vacancies", "visa_filings", "green_card_filings", "sponsor_records"),
    ),
    key=("company_id", "legal_company_id"),
)

EMPLOYER_LINKS = Table(
    "employer_links",
    "One company and one legal entity whose filings and register rows count for it, which may be itself.",
    _LINK,
    Mart(),
    key=("company_id", "legal_company_id"),
)

REGISTER_TOTALS = Table(
    "register_totals",
    "One legal entity in one register and year. Where exports overlap, the one with most for that entity counts.",
    (
        REGISTER,
        SPONSOR_COUNTRY,
        _COMPANY,
        REGISTER_YEAR,
        APPROVALS,
        DENIALS,
        *_LICENCE,
        Column("routes", Type.TEXT, "Its UK routes or Canadian streams, separated by semicolons."),
    ),
    Mart(),
    key=("register", "company_id", "year"),
)

SPONSOR_HISTORY = Table(
    "sponsor_history",
    "One company in one country and year, with all its linked entities. What no loaded input covers is null.",
    (
        _COMPANY,
        SPONSOR_COUNTRY,
        Column("year", Type.INTEGER, "Fiscal in the US. Null for filings without a decision date."),
        *_RECORD,
    ),
    Mart(),
)

COMPANY_SPONSORSHIP = Table(
    "company_sponsorship",
    "One company in one country whose filings or registers name it, over all years. No row means unknown.",
    (
        _COMPANY,
        SPONSOR_COUNTRY,
        Column(
            "has_sponsored",
            Type.BOOLEAN,
            "True for a certified filing, an approval or a held licence for skilled workers. Else null, never false.",
        ),
        Column("last_year", Type.INTEGER, "The latest year with such evidence."),
        Column("evidence", Type.TEXT, "That evidence in words, or that it has left the register."),
        *_RECORD,
    ),
    Mart(),
    key=("company_id", "country_code"),
    tracked=("company_id",),
)

FILED_WAGES = Table(
    "filed_wages",
    "One occupation at one company that has postings, from the certified filings of its linked entities.",
    (
        _COMPANY,
        OCCUPATION_CODE,
        _CERTIFIED,
        replace(_MEDIAN_WAGE, description="Their median yearly wage. Null from fewer than five."),
    ),
    Mart(),
    key=("company_id", "occupation_code"),
)
