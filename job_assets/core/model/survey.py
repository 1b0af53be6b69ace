"""The Stack Overflow Developer Survey, on the same skills, roles and places as the postings."""

from job_assets.core.model.declaration import OBSERVATION, Column, Derived, Mart, Merged, Table, Type
from job_assets.core.model.dimensions import COUNTRY_CODE, MOST_ITEMS, PLACES, TAG_LIST
from job_assets.core.model.postings import VACANCY_ID

_PERSON = (
    Column("survey_year", Type.INTEGER, "The year of the survey.", required=True),
    Column("person_id", Type.INTEGER, "The answer's number within that year.", required=True),
)
_ROLE = Column("role", Type.TEXT, "The role, in the terms that answers and titles share.", required=True)

DEVELOPERS = Table(
    "developers",
    "One answer to the Stack Overflow Developer Survey. What a year did not ask is null.",
    (
        *_PERSON,
        Column("country", Type.TEXT, "The country, in the survey's words."),
        COUNTRY_CODE,
        Column("location_id", Type.INTEGER, "The country.", references="locations.id"),
        Column("development_area", Type.TEXT, "The kinds of developer, as answered, separated by semicolons."),
        Column(
            "roles",
            Type.TEXT,
            "The same in the terms of `developer_roles`, separated by commas.",
            most_items=MOST_ITEMS,
        ),
        TAG_LIST,
        Column("salary_yearly_usd", Type.MONEY, "Yearly pay, as the survey converted it.", bounds=(0, 1e9)),
        Column(
            "years_professional", Type.FLOAT, "Years of professional work: the low end, for a band.", bounds=(0, 80)
        ),
        Column("workplace", Type.TEXT, "Where the work is done.", choices=("remote", "hybrid", "onsite")),
        Column("hobby", Type.BOOLEAN, "Codes as a hobby."),
        Column("open_source_contrib", Type.BOOLEAN, "Contributes to open source."),
        Column("student", Type.TEXT, "No, or whether full-time or part-time."),
        Column("employment", Type.TEXT, "The employment status, as answered."),
        Column("main_education", Type.TEXT, "The highest formal education."),
        Column("latest_job", Type.TEXT, "How long ago the last new job began."),
        Column("productive_hours", Type.TEXT, "Hours a day at a computer."),
        Column("gender", Type.TEXT, "As answered."),
        Column("age", Type.TEXT, "A band, or in 2019 and 2020 a number."),
        *OBSERVATION,
        PLACES,
    ),
    Merged(),
    key=("survey_year", "person_id"),
)

DEVELOPER_TAGS = Table(
    "developer_tags",
    "One technology that one respondent has worked with.",
    (*_PERSON, Column("tag", Type.TEXT, "The skill.", required=True, references="tags.tag")),
    Derived(per_file=True),
    key=("survey_year", "person_id", "tag"),
    may_be_empty=True,
    max_rows_per_input_row=MOST_ITEMS,
)

DEVELOPER_ROLES = Table(
    "developer_roles",
    "One role of one respondent.",
    (*_PERSON, _ROLE),
    Derived(per_file=True),
    key=("survey_year", "person_id", "role"),
    may_be_empty=True,
    max_rows_per_input_row=MOST_ITEMS,
)

VACANCY_ROLES = Table(
    "vacancy_roles",
    "One of the survey's roles that one posting's title names.",
    (VACANCY_ID, _ROLE),
    Mart(
        compute="job_assets.warehouse.marts.roles:of_titles",
        by_posting=True,
    ),
    key=("vacancy_id", "role"),
)
