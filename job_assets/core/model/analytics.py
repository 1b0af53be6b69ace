"""The postings in the shape that business analysts query."""

from job_assets.core.model.declaration import Column, Table, Type, View

_TITLE = Column("job_title", Type.TEXT, "The job title.")
_COMPANY = Column("company", Type.TEXT, "The employer, in one spelling.")
_LOCATION = Column("location", Type.TEXT, "The place in the source's words.")
_FETCH_DATE = Column("source_fetch_date", Type.DATE, "The file's `date_data_created`, else the day it was observed.")


def _view(name: str, description: str, *columns: Column) -> Table:
    return Table(name, description, columns, View(), schema="analytics")


JOBS = _view(
    "jobs",
    "One posting.",
    _TITLE,
    Column("job_description", Type.TEXT, "The posting's text."),
    _COMPANY,
    _LOCATION,
    Column("source", Type.TEXT, "The provider."),
    _FETCH_DATE,
)
TIME_DETAILS = _view(
    "time_details",
    "One fetch date.",
    _FETCH_DATE,
    *(Column(f"source_{part}", Type.INTEGER, f"Its {part}.") for part in ("year", "month", "day")),
)
COMPANY_LOCATION = _view(
    "company_location",
    "One place where one company has postings.",
    _COMPANY,
    _LOCATION,
    Column("city", Type.TEXT, "The city."),
    Column("state", Type.TEXT, "The state or region."),
    Column("country", Type.TEXT, "The ISO 3166 code of the country."),
)
JOB_RATING = _view(
    "job_rating",
    "One title at one rated company.",
    _TITLE,
    _COMPANY,
    Column("rating", Type.FLOAT, "The company's rating."),
    Column("max_rating", Type.FLOAT, "The top of the scale."),
)
JOB_SALARY = _view(
    "job_salary",
    "One figure of pay for one title at one company.",
    _TITLE,
    _COMPANY,
    Column("estimated_salary", Type.MONEY, "Yearly US dollars, offered or estimated by the site."),
)
JOB_SECTOR = _view("job_sector", "One title in one sector.", _TITLE, Column("sector", Type.TEXT, "The sector."))
