"""The US Labor Department's disclosures of applications for permanent labor certification, a green card's first step.

Each row is about one worker. Only the job and the employer are read: the rest stays in raw.
"""

from functools import partial

import polars as pl

from job_assets.ingest.declaration import Layout, Source
from job_assets.ingest.filings.disclosures import disclosures
from job_assets.ingest.filings.layouts import with_shifted_rejected
from job_assets.ingest.filings.rows import GREEN_CARDS
from job_assets.ingest.periods import Period
from job_assets.ingest.reading.dates import DateOrder
from job_assets.ingest.reading.rows import TEXT

_PRIVATE_HOUSEHOLDS = "814"


def _without_people(fields: pl.DataFrame) -> pl.DataFrame:
    """A household files under a person's name. No reject keeps its fields, since they may be other columns' cells."""
    is_household = pl.col("naics_code").str.starts_with(_PRIVATE_HOUSEHOLDS).fill_null(False)
    return with_shifted_rejected(fields).with_columns(
        pl.when(~is_household).then(pl.col("company_name", "trading_name")).name.keep(), pl.lit("").alias(TEXT)
    )


_CASE: dict[str, str | tuple[str, ...]] = {
    "case_number": ("CASE_NUMBER", "CASE_NO"),
    "status": "CASE_STATUS",
    "received_on": ("RECEIVED_DATE", "CASE_RECEIVED_DATE"),
    "decided_on": "DECISION_DATE",
    "trading_name": "EMP_TRADE_NAME",
}
_layout = partial(
    Layout,
    ignored=("*",),  # over a hundred columns about the worker, the attorney and the recruiting
    missing=("NA",),
    date_order=DateOrder.MONTH_FIRST,
    convert=_without_people,
)

OLD_FORM = _layout(
    "the form until FY2024",
    {
        **_CASE,
        "mark": ("PW_SOC_CODE", "WAGE_OFFER_FROM", "WAGE_OFFER_FROM_9089", "WAGE_OFFERED_FROM_9089"),
        "company_name": "EMPLOYER_NAME",
        "naics_code": ("NAICS_CODE", "NAICS_US_CODE", "2007_NAICS_US_CODE"),
        "job_title": ("JOB_TITLE", "JOB_INFO_JOB_TITLE", "EMPLOYER_JOB_TITLE", "PW_JOB_TITLE_9089"),
        "occupation_code": "PW_SOC_CODE",
        "occupation_title": "PW_SOC_TITLE",
        "worksite_city": ("WORKSITE_CITY", "JOB_INFO_WORK_CITY"),
        "worksite_state": ("WORKSITE_STATE", "JOB_INFO_WORK_STATE"),
        "worksite_postal_code": ("WORKSITE_POSTAL_CODE", "JOB_INFO_WORK_POSTAL_CODE"),
        "wage": ("WAGE_OFFER_FROM", "WAGE_OFFER_FROM_9089", "WAGE_OFFERED_FROM_9089", "WAGE_OFFERED_FROM"),
        "wage_max": ("WAGE_OFFER_TO", "WAGE_OFFER_TO_9089", "WAGE_OFFERED_TO_9089", "WAGE_OFFERED_TO"),
        "wage_frequency": (
            *("WAGE_OFFER_UNIT_OF_PAY", "WAGE_OFFER_UNIT_OF_PAY_9089", "WAGE_OFFERED_UNIT_OF_PAY_9089", "WAGE_PER"),
        ),
        "prevailing_wage": ("PW_WAGE", "PW_AMOUNT_9089", "PW_AMOUNT"),
        "prevailing_wage_frequency": ("PW_UNIT_OF_PAY", "PW_UNIT_OF_PAY_9089"),
        "wage_level": ("PW_SKILL_LEVEL", "PW_LEVEL_9089", "PW_LEVEL"),
    },
    signature=("status", "mark"),
)

NEW_FORM = _layout(
    "the form from FY2024 on",
    {
        **_CASE,
        "company_name": "EMP_BUSINESS_NAME",
        "naics_code": "EMP_NAICS",
        "job_title": "JOB_TITLE",
        "occupation_code": "PWD_SOC_CODE",
        "occupation_title": "PWD_SOC_TITLE",
        "is_full_time": "OTHER_REQ_IS_FULLTIME_EMP",
        "worksite_city": "PRIMARY_WORKSITE_CITY",
        "worksite_state": "PRIMARY_WORKSITE_STATE",
        "worksite_postal_code": "PRIMARY_WORKSITE_POSTAL_CODE",
        "wage": "JOB_OPP_WAGE_FROM",
        "wage_max": "JOB_OPP_WAGE_TO",
        "wage_frequency": "JOB_OPP_WAGE_PER",
    },
    signature=("status", "company_name"),
)

PERM = Source(
    "perm",
    "The US Labor Department's disclosures of green-card filings (PERM).",
    GREEN_CARDS,
    (OLD_FORM, NEW_FORM),
    period=Period.FISCAL_YEAR,
    download=disclosures("perm[ _]", "80 to 160 MB a year"),
)
