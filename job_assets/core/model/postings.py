"""Job postings, and the bridges to their skills and places."""

from dataclasses import replace

from job_assets.core.model.declaration import OBSERVATION, Column, Derived, Merged, Staged, Table, Type
from job_assets.core.model.dimensions import (
    COMPANY_DETAILS,
    COMPANY_ID,
    COMPANY_NAME,
    COUNTRY_CODE,
    MOST_ITEMS,
    PLACES,
    SECTOR,
    TAG_LIST,
)

_AMOUNT = (0, 1e12)
# A change in one of these makes a new version of a posting.
VERSIONED = ("title", "description", "location", "salary", "salary_max", "currency_code", "salary_frequency")
_FOR_HISTORY = (
    Column("listed_in", Type.TEXT, "The board whose complete read would have to hold it.", internal=True),
    Column("content_key", Type.INTEGER, "A hash of all that the source said of it.", internal=True),
    Column("content_hash", Type.INTEGER, "A hash of the columns that make a version.", internal=True),
    Column("is_agency_ad", Type.BOOLEAN, "Its employer, sector or words are those of an agency.", internal=True),
    Column("source_occupation", Type.TEXT, "The source's own code for the job, such as SSYK 2512.", internal=True),
    Column("sponsorship_flag", Type.TEXT, "The source's own statement that it sponsors visas.", internal=True),
    Column("employer_key", Type.TEXT, "Its employer in `provider_employers`.", internal=True),
)
# History can change these rows even if they were seen only once.
_REVISIT = "employer_key IS NOT NULL OR source IN (SELECT source FROM closing_reads)"
# These tell of a sighting. The other columns are the content.
SIGHTING = (
    *("source", "listed_in", "first_seen_on", "last_seen_on", "closed_on", "open_until"),
    *(column.name for column in OBSERVATION),
)

PROVIDER_EMPLOYERS = Table(
    "provider_employers",
    "One employer in the list of a provider whose postings name their employers only by an id.",
    (
        Column("id", Type.TEXT, "The provider and its id for the employer.", required=True),
        COMPANY_ID,
        COMPANY_NAME,
        COMPANY_DETAILS[0],
        *OBSERVATION,
    ),
    Merged(),
    key=("id",),
)

JOB_VACANCIES = Table(
    "job_vacancies",
    "One posting on one provider, in its newest version.",
    (
        Column("id", Type.TEXT, "The provider and its id for the posting, else a hash of its fields.", required=True),
        Column("provider_id", Type.TEXT, "Where it was published.", required=True, references="providers.id"),
        Column("remote_id_on_provider", Type.TEXT, "The provider's own id for it."),
        Column("remote_url", Type.TEXT, "Its page.", pattern=r"(?i)^https?://"),
        Column("title", Type.TEXT, "The job title.", required=True),
        Column("description", Type.TEXT, "Plain text that keeps paragraphs and lists."),
        Column("has_whole_text", Type.BOOLEAN, "It has more than a snippet of text."),
        Column("has_skill_list", Type.BOOLEAN, "Its source lists its skills."),
        COMPANY_ID,
        COMPANY_NAME,
        SECTOR,
        Column("location", Type.TEXT, "The place in the source's words. `vacancy_locations` has it resolved."),
        replace(COUNTRY_CODE, description="The ISO 3166 code of the first place's country."),
        Column("workplace", Type.TEXT, "Where the work is done.", choices=("remote", "hybrid", "onsite")),
        Column("remote_countries", Type.TEXT, "The countries that a remote job is open to, separated by commas."),
        Column(
            "remote_regions",
            Type.TEXT,
            "`Worldwide`, or the regions such as `Europe` that a remote job is open to, separated by commas. "
            "A region's countries are in `remote_countries` too.",
        ),
        Column(
            "employment_type",
            Type.TEXT,
            "The kind of contract.",
            choices=("full_time", "part_time", "contract", "temporary", "internship", "volunteer"),
        ),
        Column(
            "seniority",
            Type.TEXT,
            "The level, from the title or the source.",
            choices=("intern", "junior", "mid", "senior", "lead", "manager", "executive"),
        ),
        Column("category", Type.TEXT, "The occupation, department or job function, in the source's words."),
        Column("positions", Type.INTEGER, "How many people are sought.", bounds=(0, 100_000)),
        TAG_LIST,
        Column("preferred_tags", Type.TEXT, "Those of `tags` that the job prefers and does not require."),
        Column("salary", Type.MONEY, "The pay, or the low end of its range.", bounds=_AMOUNT),
        Column("salary_max", Type.MONEY, "The high end of the range.", bounds=_AMOUNT),
        Column("currency_code", Type.TEXT, "The ISO 4217 code of the pay's currency.", pattern="^[A-Z]{3}$"),
        Column(
            "salary_frequency",
            Type.TEXT,
            "The period that the pay is for.",
            choices=("hourly", "daily", "weekly", "biweekly", "monthly", "yearly"),
        ),
        Column("salary_yearly_usd", Type.MONEY, "The middle of the range for a year, at the posting's exchange rate."),
        Column("salary_is_estimate", Type.BOOLEAN, "The pay is the site's estimate, not the employer's offer."),
        Column(
            "salary_origin", Type.TEXT, "Where the pay was found.", choices=("fields", "text", "description", "title")
        ),
        Column("salary_text", Type.TEXT, "The pay in the source's words."),
        Column("visa_sponsorship", Type.TEXT, "What the posting says of sponsoring a visa.", choices=("yes", "no")),
        Column("visa_evidence", Type.TEXT, "The sentence or flag that says so."),
        Column("requires_right_to_work", Type.BOOLEAN, "The applicant must already be allowed to work there."),
        Column("right_to_work_evidence", Type.TEXT, "The sentence that says so."),
        Column("has_relocation_package", Type.BOOLEAN, "It offers help with moving, which is not sponsorship."),
        Column("min_years_experience", Type.INTEGER, "The least years of experience that it requires.", bounds=(0, 50)),
        Column("experience_evidence", Type.TEXT, "The sentence that says so."),
        Column(
            "min_degree",
            Type.TEXT,
            "The least degree that it requires, even where experience may replace it.",
            choices=("high_school", "associate", "bachelor", "master", "doctorate"),
        ),
        Column("degree_evidence", Type.TEXT, "The sentence that says so."),
        Column("languages", Type.TEXT, "The ISO 639-1 codes of the languages that it requires, separated by commas."),
        Column("languages_evidence", Type.TEXT, "The sentences that say so."),
        Column("security_clearance", Type.BOOLEAN, "It requires a security clearance, or the ability to get one."),
        Column("clearance_evidence", Type.TEXT, "The sentence that says so."),
        Column("published_at", Type.TIMESTAMP, "When it was published."),
        Column("published_on", Type.DATE, "The day of `published_at`.", references="dates.date"),
        Column("published_text", Type.TEXT, "The source's words, where they give no date (`7 hours ago`)."),
        Column("expires_at", Type.TIMESTAMP, "The deadline for applications."),
        Column("first_seen_on", Type.DATE, "The day of the first input that held it.", references="dates.date"),
        Column("last_seen_on", Type.DATE, "The day of the last input that held it.", references="dates.date"),
        Column("closed_on", Type.DATE, "The day on which it was removed or found missing.", references="dates.date"),
        Column("open_until", Type.DATE, "The last day on which it counts as open, unless it closes or is seen again."),
        Column("source", Type.TEXT, "The source that read it.", required=True),
        Column("board", Type.TEXT, "The employer's own board that it is on."),
        Column("requisition_id", Type.TEXT, "That board's id for the job behind the posting."),
        Column("other_columns", Type.TEXT, "A file's columns that were not read, as a JSON object.", private=True),
        *OBSERVATION,
        *COMPANY_DETAILS,
        PLACES,
        *_FOR_HISTORY,
    ),
    Merged(choice="job_vacancies", revisit=_REVISIT),
    key=("id",),
    tracked=("id", "company_id"),
)

REPEATS = Table(
    "repeats",
    "One sighting of a content that is staged already. A sighting without a content is a removal.",
    (
        *map(JOB_VACANCIES.column, ("id", "content_key", *SIGHTING)),
        Column("listed_until", Type.TIMESTAMP, "In a folded file: the end of the run that it begins."),
    ),
    Staged(),
    key=("id",),
)

VACANCY_ID = Column("vacancy_id", Type.TEXT, "The posting.", required=True, references="job_vacancies.id")

VACANCY_TAGS = Table(
    "vacancy_tags",
    "One skill of one posting.",
    (
        VACANCY_ID,
        Column("tag", Type.TEXT, "The skill.", required=True, references="tags.tag"),
        Column("requirement", Type.TEXT, "How much it is needed.", required=True, choices=("required", "preferred")),
    ),
    Derived(per_file=True),
    key=("vacancy_id", "tag"),
    may_be_empty=True,
    max_rows_per_input_row=MOST_ITEMS,
)

VACANCY_LOCATIONS = Table(
    "vacancy_locations",
    "One place of one posting.",
    (VACANCY_ID, Column("location_id", Type.INTEGER, "The place.", required=True, references="locations.id")),
    Derived(per_file=True),
    key=("vacancy_id", "location_id"),
    may_be_empty=True,
    max_rows_per_input_row=MOST_ITEMS,
)
