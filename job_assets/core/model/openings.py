"""Which postings are the same real opening."""

from job_assets.core.model.declaration import Column, Mart, Table, Type
from job_assets.core.model.postings import VACANCY_ID

VACANCY_OPENINGS = Table(
    "vacancy_openings",
    "One posting, and the opening that it shares with its cross-posts and reposts.",
    (
        VACANCY_ID,
        Column("opening_id", Type.TEXT, "The id of the opening's earliest posting.", required=True),
        Column("is_primary", Type.BOOLEAN, "True for the one posting that stands for the opening in reports."),
        Column("is_primary_for_pay", Type.BOOLEAN, "True for the one posting whose pay stands for the opening's."),
        Column("digest", Type.INTEGER, "A hash of all the postings that it was grouped among.", internal=True),
    ),
    Mart(
        compute="job_assets.warehouse.marts.openings:grouped",
        reads=("job_vacancies", "locations", "earlier"),
        vocabularies=("title_*",),
    ),
    key=("vacancy_id",),
)
