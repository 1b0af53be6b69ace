"""Openings: real jobs, on however many boards."""

from dataclasses import replace

from job_assets.core.model.declaration import Column, Mart, Table, Type
from job_assets.core.model.occupations import OCCUPATION_CODE
from job_assets.core.model.postings import JOB_VACANCIES, VACANCY_ID, VACANCY_LOCATIONS, VACANCY_TAGS

VACANCY_OPENINGS = Table(
    "vacancy_openings",
    "One posting, and the opening that it shares with its cross-posts and reposts.",
    (
        VACANCY_ID,
        Column("opening_id", Type.TEXT, "The id of the opening's earliest posting.", required=True),
        Column("is_primary", Type.BOOLEAN, "True for the one posting that stands for the opening in reports."),
        Column("is_primary_for_pay", Type.BOOLEAN, "True for the one posting whose pay stands for the opening's."),
        Column("has_others", Type.BOOLEAN, "Its opening has other postings.", internal=True),
        Column("company_id", Type.TEXT, "The posting's employer.", internal=True),
        Column("pool", Type.TEXT, "The employers among whose postings it was grouped.", internal=True),
    ),
    Mart(compute="job_assets.warehouse.marts.openings:grouped", by_posting=True),
    key=("vacancy_id",),
    tracked=("vacancy_id", "opening_id"),
)

_OPENING_KEY = Column(
    "opening_key", Type.INTEGER, "A hash of the opening's id, which is quicker to join by.", required=True
)


def _merged(name: str, description: str) -> Column:
    return replace(JOB_VACANCIES.column(name), description=description)


OPENINGS = Table(
    "openings",
    "One real job, on however many boards. It is open while `open_until >= current_date`.",
    (
        Column("id", Type.TEXT, "The id of its earliest posting.", required=True),
        replace(VACANCY_ID, description="The primary posting, which gives its title, address and text."),
        _OPENING_KEY,
        Column("first_seen_vacancy_id", Type.TEXT, "The posting by which it was found. Trends count it there."),
        Column("postings", Type.INTEGER, "How many postings it has."),
        Column("providers", Type.TEXT, "Where they were published, separated by commas."),
        Column("sources", Type.TEXT, "The sources that read them, separated by commas."),
        *map(JOB_VACANCIES.column, ("provider_id", "remote_url", "title", "company_id", "company_name", "sector")),
        Column("company_key", Type.INTEGER, "A hash of `company_id`. Without one, a negative number of its own."),
        Column("countries", Type.TEXT, "Those of its places and its `remote_countries`, separated by commas."),
        *map(JOB_VACANCIES.column, ("location", "country_code", "workplace", "remote_countries", "remote_regions")),
        *map(JOB_VACANCIES.column, ("employment_type", "seniority")),
        OCCUPATION_CODE,
        _merged("tags", "The skills of the posting that names most, separated by commas."),
        JOB_VACANCIES.column("preferred_tags"),
        _merged("has_whole_text", "One of its postings has more than a snippet of text."),
        _merged("has_skill_list", "The source of one of its postings lists its skills."),
        _merged("salary", "The pay or the low end of its range, from the posting that states it best."),
        *map(JOB_VACANCIES.column, ("salary_max", "currency_code", "salary_frequency", "salary_yearly_usd")),
        JOB_VACANCIES.column("salary_is_estimate"),
        _merged("visa_sponsorship", "What its postings say of sponsoring a visa. A no outweighs a yes."),
        *map(JOB_VACANCIES.column, ("visa_evidence", "requires_right_to_work", "has_relocation_package")),
        *map(JOB_VACANCIES.column, ("min_years_experience", "min_degree", "languages", "security_clearance")),
        _merged("published_at", "When the first of its postings was published."),
        JOB_VACANCIES.column("published_on"),
        _merged("first_seen_on", "The day on which any of its postings was first seen."),
        _merged("last_seen_on", "The day on which any of its postings was last seen."),
        _merged("closed_on", "The day on which its last posting closed, once all have."),
        _merged("open_until", "The last day on which it counts as open. Null once it has closed, or if it is undated."),
        _merged("places", "The places of all its postings."),
        _merged("content_hash", "That of the primary posting, which stands for its text."),
    ),
    Mart(by_posting=True),
    key=("id",),
    tracked=("id", "vacancy_id"),
)


def _bridge(name: str, description: str, column: Column) -> Table:
    primary = Column("vacancy_id", Type.TEXT, "The opening's primary posting.", internal=True)
    return Table(
        name, description, (_OPENING_KEY, column, primary), Mart(by_posting=True), ("opening_key", column.name)
    )


OPENING_SKILLS = _bridge("opening_skills", "One skill of one opening.", VACANCY_TAGS.column("tag"))
OPENING_PLACES = _bridge("opening_places", "One place of one opening.", VACANCY_LOCATIONS.column("location_id"))
