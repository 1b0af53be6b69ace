"""What an occupation pays, by the government's survey of employers."""

from job_assets.core.model.declaration import OBSERVATION, Column, Merged, Table, Type

# The survey's name for each figure, and ours.
FIGURES = {"MEAN": "mean", "PCT10": "p10", "PCT25": "p25", "MEDIAN": "median", "PCT75": "p75", "PCT90": "p90"}
ALL_INDUSTRIES, ALL_OWNERS = "000000", "1235"
AREA_TYPES = {"1": "nation", "2": "state", "3": "territory", "4": "metropolitan", "6": "nonmetropolitan"}

OCCUPATION_WAGES = Table(
    "occupation_wages",
    "One occupation in one US area, industry and year, from the Occupational Employment and Wage Statistics (OEWS).",
    (
        Column("year", Type.INTEGER, "The year whose May the estimates are for.", required=True),
        Column("area_code", Type.TEXT, "The survey's code for the area, without leading zeros.", required=True),
        Column("area_name", Type.TEXT, "Such as U.S., Ohio or Akron, OH."),
        Column("area_type", Type.TEXT, "The kind of area.", choices=tuple(AREA_TYPES.values())),
        Column("state", Type.TEXT, "The postal code of the area's main state, as in `visa_filings.worksite_state`."),
        Column("region", Type.TEXT, "That state's name, as in `locations.region`."),
        Column("naics_code", Type.TEXT, f"The industry. {ALL_INDUSTRIES} is all of them.", required=True),
        Column("ownership_code", Type.TEXT, f"The kind of employer. {ALL_OWNERS} is all of them.", required=True),
        Column(
            "occupation_code",
            Type.TEXT,
            "The SOC code of that year. From 2021 on, a detailed one is as in `vacancy_occupations`.",
            required=True,
            pattern=r"^\d\d-\d{4}$",
        ),
        Column("occupation_title", Type.TEXT, "The occupation's name."),
        Column("occupation_level", Type.TEXT, "total, major, minor, broad or detailed. Each sums up the next."),
        Column("employment", Type.INTEGER, "The estimated number of jobs."),
        *(
            Column(f"{figure}_{period}_usd", Type.MONEY, f"The {figure.replace('p', 'percentile ')} of {period} wages.")
            for period in ("yearly", "hourly")
            for figure in FIGURES.values()
        ),
        Column("is_capped", Type.BOOLEAN, "The highest figures are null because they are above the survey's limit."),
        *OBSERVATION,
    ),
    Merged(choice="occupation_wages"),
    key=("year", "area_code", "naics_code", "ownership_code", "occupation_code"),
)
