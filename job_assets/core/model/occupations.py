"""Occupations, which link postings to the wages in visa filings."""

from job_assets.core.model.declaration import Column, Derived, Mart, Table, Type
from job_assets.core.model.postings import VACANCY_ID

OCCUPATION_CODE = Column("occupation_code", Type.TEXT, "The occupation in the 2018 SOC.", references="occupations.code")

OCCUPATIONS = Table(
    "occupations",
    "One code of the US Standard Occupational Classification (SOC), built in or found in a filing.",
    (
        Column("code", Type.TEXT, "Such as 15-1252.", required=True),
        Column("title", Type.TEXT, "The official title of a built-in code, else the commonest spelling in filings."),
        Column("major_group", Type.TEXT, "The first two digits.", required=True),
    ),
    # Postings are given built-in codes, so those must be there before any filing is.
    Derived(compute="job_assets.warehouse.marts.occupations:built_in", reads=("job_vacancies",)),
    key=("code",),
    max_rows_per_input_row=1000,
)

VACANCY_OCCUPATIONS = Table(
    "vacancy_occupations",
    "One posting whose title, or its source's own code, gives an occupation.",
    (
        VACANCY_ID,
        OCCUPATION_CODE,
        Column("confidence", Type.FLOAT, "The model's probability for the code, or 1 where it is given or listed."),
        Column("evidence", Type.TEXT, "What the title was read as, or the code or rule that decided."),
    ),
    Mart(
        compute="job_assets.warehouse.marts.occupations:of_postings",
        reads=("job_vacancies",),
        by_posting=True,
    ),
    key=("vacancy_id",),
    tracked=("vacancy_id",),
)
