"""What governments publish about employers that sponsor foreign workers."""

from dataclasses import replace

from job_assets.core.model.declaration import OBSERVATION, Column, Merged, Table, Type
from job_assets.core.model.dimensions import COMPANY_ID, COMPANY_NAME, COUNTRY_CODE
from job_assets.core.model.occupations import OCCUPATION_CODE

_TRADING_NAME = Column("trading_name", Type.TEXT, "The name that the employer does business as.")
_UNITS = ("hourly", "daily", "weekly", "biweekly", "monthly", "yearly")
_COUNT = (0, 1_000_000)

VISA_FILINGS = Table(
    "visa_filings",
    "One US labor condition application (LCA), in its newest version. A certified filing is not a granted visa.",
    (
        Column("id", Type.TEXT, "The case number, else the input and the row's number in it.", required=True),
        Column("case_number", Type.TEXT, "The Labor Department's number for the case."),
        Column("fiscal_year", Type.INTEGER, "The federal fiscal year (October to September) of `decided_on`."),
        Column(
            "status",
            Type.TEXT,
            "The last decision. It is unknown in an extract that leaves it out.",
            required=True,
            choices=(
                *("certified", "certified-withdrawn", "withdrawn", "denied", "rejected", "invalidated"),
                *("pending", "unknown"),
            ),
        ),
        Column(
            "visa_class",
            Type.TEXT,
            "The visa that the filing is for.",
            choices=("H-1B", "E-3 Australian", "H-1B1 Chile", "H-1B1 Singapore"),
        ),
        Column("received_on", Type.DATE, "The day on which it was filed."),
        Column("decided_on", Type.DATE, "The day of the last decision or of the withdrawal."),
        Column("starts_on", Type.DATE, "The first day of the employment."),
        Column("ends_on", Type.DATE, "Its last day."),
        COMPANY_ID,
        COMPANY_NAME,
        _TRADING_NAME,
        Column("naics_code", Type.TEXT, "The employer's industry.", pattern="^[0-9]{2,6}$"),
        Column("is_h1b_dependent", Type.BOOLEAN, "The employer declares a high share of H-1B workers."),
        Column("job_title", Type.TEXT, "The employer's title for the job."),
        replace(OCCUPATION_CODE, description="The SOC code as filed, repaired and without its O*NET suffix."),
        replace(OCCUPATION_CODE, name="current_occupation_code", description="That occupation in the 2018 SOC."),
        Column("occupation_code_text", Type.TEXT, "The code as the file has it. Before FY2010 it is not a SOC code."),
        Column("occupation_title", Type.TEXT, "The occupation as this row spells it."),
        Column("workers", Type.INTEGER, "How many workers the filing covers.", bounds=_COUNT),
        Column("is_full_time", Type.BOOLEAN, "The job is full time."),
        Column("worksite_city", Type.TEXT, "The first worksite's city, as filed."),
        Column("worksite_state", Type.TEXT, "The postal code of its state or territory, as filed or by its ZIP code."),
        Column("worksite_postal_code", Type.TEXT, "Its five-digit ZIP code."),
        Column("wage", Type.MONEY, "The offered wage in US dollars, or the low end of its range."),
        Column("wage_max", Type.MONEY, "The high end of the range."),
        Column("wage_frequency", Type.TEXT, "The period that the filing gives for the wage.", choices=_UNITS),
        Column("wage_yearly_usd", Type.MONEY, "`wage` for a full-time year. Null where it is suspect."),
        Column("wage_is_suspect", Type.BOOLEAN, "The wage cannot be for the period given, such as 90,000 an hour."),
        Column("prevailing_wage", Type.MONEY, "The least that the employer may pay for this job in this place."),
        Column("prevailing_wage_frequency", Type.TEXT, "The period that the filing gives for it.", choices=_UNITS),
        Column("prevailing_wage_yearly_usd", Type.MONEY, "It for a full-time year. Null where it is not believable."),
        Column("wage_level", Type.INTEGER, "The prevailing wage's level, from 1 (entry) to 4."),
        *OBSERVATION,
    ),
    Merged(choice="visa_filings"),
    key=("id",),
)

_ONLY_ON_AN_LCA = ("visa_class", "starts_on", "ends_on", "is_h1b_dependent", "workers")
_PERM_STATUS = replace(
    VISA_FILINGS.column("status"),
    description="The last decision. An expired certification was not used in time.",
    choices=("certified", "certified-expired", "withdrawn", "denied"),
)

GREEN_CARD_FILINGS = Table(
    "green_card_filings",
    "One US application for permanent labor certification (PERM), in its newest version. It is not a green card.",
    tuple(
        _PERM_STATUS if column.name == "status" else column
        for column in VISA_FILINGS.columns
        if column.name not in _ONLY_ON_AN_LCA
    ),
    VISA_FILINGS.build,
    key=("id",),
)

REGISTER = Column(
    "register",
    Type.TEXT,
    "The register, named as its source is.",
    required=True,
    choices=("uscis_hub", "uk_sponsors", "canada_lmia", "nl_ind"),
)
SPONSOR_COUNTRY = replace(COUNTRY_CODE, description="The ISO 3166 code of the government's country.", required=True)
APPROVALS = Column("approvals", Type.INTEGER, "Approved H-1B petitions (US) or LMIA positions (Canada).", bounds=_COUNT)
DENIALS = Column("denials", Type.INTEGER, "Denied H-1B petitions (US) or LMIA positions (Canada).", bounds=_COUNT)
REGISTER_YEAR = Column(
    "year",
    Type.INTEGER,
    "The year in the row (fiscal in the US) or in the table's title, else the one that the input is filed under.",
    required=True,
    bounds=(1990, 2200),
)

SPONSOR_RECORDS = Table(
    "sponsor_records",
    "One row of a government register. Exports overlap, so take sums from `register_totals`.",
    (
        REGISTER,
        SPONSOR_COUNTRY,
        REGISTER_YEAR,
        Column("quarter", Type.INTEGER, "1 to 4, for a list that covers one quarter."),
        COMPANY_ID,
        COMPANY_NAME,
        _TRADING_NAME,
        Column("registration_number", Type.TEXT, "The KvK or UK licence number, or the US tax id's last four digits."),
        Column("city", Type.TEXT, "The employer's city, as listed."),
        Column("region", Type.TEXT, "Its state, province or county, as listed."),
        Column("postal_code", Type.TEXT, "Its postal code."),
        Column("naics_code", Type.TEXT, "Its industry's sector, such as 52 or 31-33."),
        Column("route", Type.TEXT, "The UK visa route or the Canadian stream."),
        Column("licence", Type.TEXT, "The type and rating of a UK licence."),
        Column("is_licensed", Type.BOOLEAN, "The row lets the employer hire skilled workers (UK, Netherlands)."),
        Column("noc_code", Type.TEXT, "The occupation in Canada's classification."),
        Column("noc_title", Type.TEXT, "Its name."),
        APPROVALS,
        DENIALS,
        *(
            Column(f"{stage}_{outcome}", Type.INTEGER, f"H-1B {outcome} for {meaning}.", bounds=_COUNT)
            for stage, meaning in (("initial", "new employment"), ("continuing", "extensions, changes and transfers"))
            for outcome in ("approvals", "denials")
        ),
        Column("assessments", Type.INTEGER, "How many LMIAs the positions are in.", bounds=_COUNT),
        *OBSERVATION,
    ),
    Merged(),
    key=("load_id", "record_number"),
)
