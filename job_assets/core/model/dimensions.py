"""The dimensions that all facts share. Each gathers its rows from every fact table that has the columns below."""

from job_assets.core.model.declaration import Column, Derived, Table, Type

COMPANY_ID = Column("company_id", Type.TEXT, "The employer.", references="companies.id")
COMPANY_NAME = Column("company_name", Type.TEXT, "The employer's name as this row spells it.")
COMPANY_DETAILS = (
    Column("company_url", Type.TEXT, "The employer's site.", pattern=r"(?i)^https?://[^\s/]+\.\S+$", internal=True),
    Column("company_size", Type.TEXT, "The number of employees, in the source's words.", internal=True),
    Column("company_rating", Type.FLOAT, "The employer's rating out of 5.", bounds=(0, 5), internal=True),
)
SECTOR = Column("sector", Type.TEXT, "The employer's sector, in the source's words.")
MOST_ITEMS = 500
TAG_LIST = Column("tags", Type.TEXT, "Skills, in lower case and separated by commas.", most_items=MOST_ITEMS)
PLACES = Column("places", Type.PLACES, "The row's places, as in `locations`.", most_items=MOST_ITEMS, internal=True)
COUNTRY_CODE = Column("country_code", Type.TEXT, "The ISO 3166 code of the country.", pattern="^[A-Z]{2}$")

COMPANIES = Table(
    "companies",
    "One employer, across boards, filings and registers.",
    (
        Column("id", Type.TEXT, "A slug of the name without its legal form.", required=True),
        Column("name", Type.TEXT, "The commonest spelling in its own postings, else in filings.", required=True),
        Column("remote_url", Type.TEXT, "The employer's site."),
        Column("size", Type.TEXT, "The number of employees, in the words of the latest source that gave it."),
        Column("sector", Type.TEXT, "The sector, in the words of the latest source that gave it."),
        Column("rating", Type.FLOAT, "The latest rating out of 5."),
    ),
    Derived(
        gathers=(
            "company_id",
            "company_name",
            *(c.name for c in COMPANY_DETAILS),
            "sector",
            "provider_id",
            "observed_at",
        )
    ),
    key=("id",),
    may_be_empty=True,
)

TAGS = Table(
    "tags",
    "One skill.",
    (
        Column("tag", Type.TEXT, "The skill's canonical name, in lower case.", required=True),
        Column("name", Type.TEXT, "How it is usually written.", required=True),
        Column("category", Type.TEXT, "The kind of skill. Null for a source's own tag that the vocabulary lacks."),
    ),
    Derived(
        gathers=("tags",),
        mention="unnest(string_split(tags, ',')) AS tag",
        compute="job_assets.warehouse.marts.skills:named",
    ),
    key=("tag",),
    may_be_empty=True,
    max_rows_per_input_row=MOST_ITEMS,
)

LOCATIONS = Table(
    "locations",
    "One city, or one region or country where no more is known.",
    (
        Column("id", Type.INTEGER, "A hash of the place.", required=True),
        Column("city", Type.TEXT, "The city's main name in GeoNames."),
        Column("region", Type.TEXT, "The state, province or county."),
        COUNTRY_CODE,
        Column("latitude", Type.FLOAT, "Degrees north."),
        Column("longitude", Type.FLOAT, "Degrees east."),
        Column("uses", Type.INTEGER, "How many rows name it.", internal=True),
    ),
    Derived(gathers=("places",), mention="unnest(places, recursive := true)"),
    key=("id",),
    may_be_empty=True,
    max_rows_per_input_row=MOST_ITEMS,
)

PROVIDERS = Table(
    "providers",
    "One site or service that postings were published on.",
    (
        Column("id", Type.TEXT, "The provider's short name.", required=True),
        Column("name", Type.TEXT, "Its own name.", required=True),
        Column("url", Type.TEXT, "Its site."),
        Column("attribution", Type.TEXT, "The credit that its terms ask for."),
        Column("may_republish", Type.BOOLEAN, "False where its terms forbid passing postings on to another service."),
    ),
    Derived(gathers=("provider_id",), compute="job_assets.warehouse.marts.providers:declared"),
    key=("id",),
)

DATES = Table(
    "dates",
    "One day on which a posting was published, first or last seen, or closed.",
    (
        Column("date", Type.DATE, "The day.", required=True),
        Column("year", Type.INTEGER, "Its year."),
        Column("quarter", Type.INTEGER, "1 to 4."),
        Column("month", Type.INTEGER, "1 to 12."),
        Column("day", Type.INTEGER, "The day of the month."),
        Column("weekday", Type.INTEGER, "1 for Monday to 7 for Sunday."),
    ),
    Derived(),
    key=("date",),
    max_rows_per_input_row=4,
)
