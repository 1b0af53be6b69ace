"""The hiring funnel. It names people, so all of it is private."""

from dataclasses import replace

from job_assets.core.model.declaration import OBSERVATION, Column, Derived, Merged, Table, Type
from job_assets.core.model.dimensions import COUNTRY_CODE, DATES

_CANDIDATE = (
    Column("first_name", Type.TEXT, "The candidate's first name.", required=True),
    Column("last_name", Type.TEXT, "The candidate's last name.", required=True),
    Column("email", Type.TEXT, "The candidate's address, in lower case.", required=True),
)
_JOB = (
    Column("technology", Type.TEXT, "The field applied for."),
    Column("seniority", Type.TEXT, "The level applied for."),
)
_LOCATION = (Column("country", Type.TEXT, "The country, in the file's words."), COUNTRY_CODE)


def _dimension(name: str, grain: str, key: Column, *columns: Column) -> Table:
    return Table(name, grain, (key, *columns), Derived(), key=(key.name,), schema="hiring", private=True)


def _key(name: str, description: str) -> Column:
    return Column(name, Type.INTEGER, description, required=True)


DIM_CANDIDATES = _dimension(
    "dim_candidates",
    "One candidate: a first name, last name and e-mail address together.",
    _key("candidate_id", "A hash of the three."),
    *_CANDIDATE,
)
DIM_JOBS = _dimension("dim_jobs", "One technology at one seniority.", _key("job_id", "A hash of the two."), *_JOB)
DIM_LOCATIONS = _dimension("dim_locations", "One country.", _key("location_id", "A hash of its name."), *_LOCATION)
DIM_TIMES = _dimension("dim_times", "One day with applications.", _key("date_id", "As 20210226."), *DATES.columns)

FACT_APPLICATIONS = Table(
    "fact_applications",
    "One application: one candidate, for one job, on one day.",
    (
        _key("application_id", "A hash of the candidate, the job and the day."),
        *(
            Column(d.key[0], Type.INTEGER, f"The row of `{d.name}`.", references=f"{d.name}.{d.key[0]}")
            for d in (DIM_CANDIDATES, DIM_JOBS, DIM_LOCATIONS, DIM_TIMES)
        ),
        Column("application_date", Type.DATE, "The day of the application.", required=True),
        Column("yoe", Type.FLOAT, "Years of experience.", required=True, bounds=(0, 50)),
        Column("code_challenge_score", Type.FLOAT, "From 0 to 10.", required=True, bounds=(0, 10)),
        Column("technical_interview_score", Type.FLOAT, "From 0 to 10.", required=True, bounds=(0, 10)),
        Column("is_hired", Type.BOOLEAN, "Both scores reach `min_score` under [hiring] in the settings: 7 by default."),
        *OBSERVATION,
        *(replace(column, internal=True) for column in (*_CANDIDATE, *_JOB, *_LOCATION)),
    ),
    Merged(),
    key=("application_id",),
    schema="hiring",
    private=True,
)
