"""What was loaded, and what could not be."""

from job_assets.core.model.declaration import OBSERVATION, Column, Derived, Merged, Table, Type

_INPUT = (
    Column("source", Type.TEXT, "The source that read the input.", required=True),
    Column("partition_key", Type.TEXT, "The year or day that the input is filed under.", required=True),
    Column("file", Type.TEXT, "The input's name, which `unload` takes.", required=True),
)

LOADS = Table(
    "loads",
    "One input: a file, or one read of one board. rows_read = rows_loaded + rows_repeated + rows_rejected.",
    (
        Column("id", Type.TEXT, "A hash of the input's bytes.", required=True),
        *_INPUT,
        Column("layout", Type.TEXT, "The layout that the input was recognised as.", required=True),
        Column("rows_read", Type.INTEGER, "Records in the input, without blank lines, titles and footnotes."),
        Column("rows_loaded", Type.INTEGER, "Usable records with distinct keys."),
        Column("rows_repeated", Type.INTEGER, "Usable records that repeat a key of the same input."),
        Column("rows_rejected", Type.INTEGER, "Records that are in `rejects`."),
        Column("lines_skipped", Type.INTEGER, "Titles, repeated headers, totals and footnotes, which `load` prints."),
        Column("board", Type.TEXT, "The board that was read, for a feed."),
        Column("is_live", Type.BOOLEAN, "Read from the service, rather than from a saved file."),
        Column("is_complete", Type.BOOLEAN, "A live read that listed everything the board has open."),
        Column("observed_at", Type.TIMESTAMP, "The time of the read, or --as-of, or the file's age by its dates."),
        Column("last_observed_at", Type.TIMESTAMP, "Later than `observed_at` if the same bytes were seen again."),
        Column("saved_at", Type.TIMESTAMP, "Orders files that show themselves to be equally old.", internal=True),
        Column("loaded_at", Type.TIMESTAMP, "When the input entered raw."),
    ),
    Derived(),
    key=("id",),
)

REJECTS = Table(
    "rejects",
    "One record that could not be used.",
    (
        *_INPUT,
        Column("reason", Type.TEXT, "Why it could not be used.", required=True),
        Column("record", Type.TEXT, "Its fields as JSON, or its text where it could not be split into fields."),
        *OBSERVATION,
    ),
    Merged(),
    key=("load_id", "record_number"),
    private=True,
    may_be_empty=True,
)
