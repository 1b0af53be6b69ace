"""What the owner of a Jboard site has besides its jobs."""

from dataclasses import replace

from job_assets.core.model.declaration import OBSERVATION, Column, Merged, Table, Type
from job_assets.core.model.dimensions import COMPANY_DETAILS, COMPANY_ID, COMPANY_NAME

_ID = Column("id", Type.TEXT, "Jboard's id for it.", required=True)
_IS_ACTIVE = Column("is_active", Type.BOOLEAN, "It is switched on.")
_URL = COMPANY_DETAILS[0].pattern
_HISTORY = (
    Column("created_at", Type.TIMESTAMP, "When it was made in Jboard."),
    Column("first_seen_on", Type.DATE, "The day of the first input that held it."),
    Column("last_seen_on", Type.DATE, "The day of the last input that held it."),
    Column("changed_on", Type.DATE, "The day on which it was first seen as it is now."),
    Column("removed_on", Type.DATE, "The day of the first complete read that lacked it."),
    Column("row_hash", Type.INTEGER, "A hash of its fields, which shows edits whatever `updated_at` says."),
    Column("listed_in", Type.TEXT, "The endpoint that lists it.", internal=True),
    *(replace(column, internal=False) if column.name == "updated_at" else column for column in OBSERVATION),
)
_WITH_HISTORY = Merged(choice="jboard_rows", revisit="true")

EMPLOYERS = Table(
    "employers",
    "One employer's profile on your Jboard site.",
    (
        _ID,
        Column("name", Type.TEXT, "Its name.", required=True),
        Column("description", Type.TEXT, "Its profile, as plain text."),
        Column("website", Type.TEXT, "Its site.", pattern=_URL),
        Column("logo_url", Type.TEXT, "Its logo.", pattern=_URL),
        Column("featured", Type.BOOLEAN, "The site gives it a prominent place."),
        Column("source", Type.TEXT, "How the profile came to the site."),
        Column("have_posted_jobs", Type.BOOLEAN, "It has posted a job."),
        Column("have_a_logo", Type.BOOLEAN, "It has a logo."),
        COMPANY_ID,
        replace(COMPANY_NAME, internal=True),
        COMPANY_DETAILS[0],
        *_HISTORY,
    ),
    _WITH_HISTORY,
    key=("id",),
    schema="jboard",
)

CATEGORIES = Table(
    "categories",
    "One category of jobs on your Jboard site.",
    (
        _ID,
        Column("name", Type.TEXT, "Its name.", required=True),
        Column("description", Type.TEXT, "What belongs in it."),
        Column("parent_id", Type.TEXT, "The category above it. Null at the top."),
        Column("sort_order", Type.INTEGER, "Its place among its siblings."),
        _IS_ACTIVE,
        *_HISTORY,
    ),
    _WITH_HISTORY,
    key=("id",),
    schema="jboard",
)

ALERT_SUBSCRIPTIONS = Table(
    "alert_subscriptions",
    "One person's standing search on your Jboard site.",
    (
        _ID,
        Column(
            "email", Type.TEXT, "Their address, in lower case.", required=True, pattern=r"^[^@\s]+@[^@\s]+\.[^@\s]+$"
        ),
        Column("query", Type.TEXT, "The words that they search for."),
        Column("location", Type.TEXT, "Where they search."),
        Column("search_radius", Type.FLOAT, "How far around it, in the site's unit."),
        Column("remote_work_only", Type.BOOLEAN, "They want remote jobs alone."),
        Column("category_id", Type.TEXT, "The category that they follow."),
        Column("job_type", Type.TEXT, "The kind of contract that they want."),
        Column("tags", Type.TEXT, "The tags that they follow, as a JSON array."),
        _IS_ACTIVE,
        *_HISTORY,
    ),
    _WITH_HISTORY,
    key=("id",),
    schema="jboard",
    private=True,
)
