"""What became of postings between one sighting and the next."""

from job_assets.core.model.declaration import Column, Merged, Table, Type
from job_assets.core.model.postings import JOB_VACANCIES, VACANCY_ID, VERSIONED

VACANCY_VERSIONS = Table(
    "vacancy_versions",
    "One version of a posting whose text, place or pay has changed. A posting that never changed has no row.",
    (
        VACANCY_ID,
        Column("version", Type.INTEGER, "From 1. The highest is the one in `job_vacancies`.", required=True),
        Column("first_seen_on", Type.DATE, "The day of the first input that held this version."),
        Column("replaced_on", Type.DATE, "The day on which the next version was first seen."),
        *map(JOB_VACANCIES.column, (*VERSIONED, "salary_yearly_usd", "load_id")),
    ),
    Merged(choice="vacancy_versions", rows_of=JOB_VACANCIES),
    key=("vacancy_id", "version"),
    may_be_empty=True,
)

VACANCY_CLOSINGS = Table(
    "vacancy_closings",
    "One time that a feed showed a posting to have closed.",
    (
        VACANCY_ID,
        Column("closing", Type.INTEGER, "From 1, for each posting.", required=True),
        Column("closed_on", Type.DATE, "The day of the removal, or of the read that lacked it.", required=True),
        Column("reopened_on", Type.DATE, "The day on which it was seen again. Null while it stays closed."),
        Column("reason", Type.TEXT, "A complete read lacked it, or the feed said so.", choices=("missing", "removed")),
    ),
    Merged(choice="vacancy_closings", rows_of=JOB_VACANCIES),
    key=("vacancy_id", "closing"),
    may_be_empty=True,
)
