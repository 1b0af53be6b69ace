"""Which days the sources cover, so that a trend compares like with like."""

from job_assets.core.model.declaration import Column, Mart, Table, Type

ORIGINS = Table(
    "origins",
    "The postings of one input, provider and board, and the days that their origin covers.",
    (
        Column("load_id", Type.TEXT, "The input.", required=True),
        Column("provider_id", Type.TEXT, "The provider.", required=True),
        Column("board", Type.TEXT, "The employer's own board, or empty.", required=True),
        Column("origin", Type.INTEGER, "A hash that the reads of one board share, as do files that follow each other."),
        Column(
            "is_watched", Type.BOOLEAN, "It lists what is open, so a job that is gone from a later read has closed."
        ),
        Column("has_closings", Type.BOOLEAN, "Most of the origin's postings have a day of closing."),
        Column("first_day", Type.DATE, "The first day of which the origin shows more than the jobs that survived."),
        Column("last_day", Type.DATE, "The last day that it covers."),
    ),
    Mart(),
    key=("load_id", "provider_id", "board"),
)
