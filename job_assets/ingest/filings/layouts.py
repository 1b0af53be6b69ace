"""The three families of LCA disclosure layouts. Within one, alternatives are the names that a column has had."""

from functools import partial

import polars as pl

from job_assets.ingest.declaration import Layout
from job_assets.ingest.filings.values import SHIFTED, is_shifted
from job_assets.ingest.reading.dates import DateOrder
from job_assets.ingest.reading.rows import REASON, TEXT


def with_shifted_rejected(fields: pl.DataFrame) -> pl.DataFrame:
    """Such a row counts as one that could not be split, since an attorney's name may stand in any of its fields."""
    shifted = pl.col("worksite_state").is_in(
        [state for state in fields["worksite_state"].unique() if is_shifted(state)]
    )
    return fields.with_columns(
        pl.coalesce(REASON, pl.when(shifted).then(pl.lit(SHIFTED))),
        pl.coalesce(TEXT, pl.when(shifted).then(pl.lit(""))),
    )


# A file may be cut down to a few columns, so little is required.
_layout = partial(
    Layout,
    signature=("status",),
    hints=("occupation_code", "occupation_title", "wage"),
    missing=("NA", "Select Pay Range", "Select Visa Classification"),
    date_order=DateOrder.MONTH_FIRST,
    convert=with_shifted_rejected,
)


def with_range_split(fields: pl.DataFrame) -> pl.DataFrame:
    """FY2015 has both ends of the wage in one cell: `72218 - 92000`, or `20000 -`."""
    if not fields["wage"].str.contains("-", literal=True).any():
        return fields
    ends = pl.col("wage").str.extract_groups(r"^([^-]*\d)\.?\s*-\s*(.*\d)?").struct
    return fields.with_columns(wage=pl.coalesce(ends[0], "wage"), wage_max=pl.coalesce("wage_max", ends[1]))


LAYOUTS = (
    _layout(
        "FY2015 on",
        {
            "case_number": "CASE_NUMBER",
            "status": ("CASE_STATUS", "STATUS"),
            "visa_class": "VISA_CLASS",
            "received_on": ("CASE_SUBMITTED", "RECEIVED_DATE"),
            "decided_on": "DECISION_DATE",
            "starts_on": ("EMPLOYMENT_START_DATE", "PERIOD_OF_EMPLOYMENT_START_DATE", "BEGIN_DATE"),
            "ends_on": ("EMPLOYMENT_END_DATE", "PERIOD_OF_EMPLOYMENT_END_DATE", "END_DATE"),
            "company_name": "EMPLOYER_NAME",
            "trading_name": ("EMPLOYER_BUSINESS_DBA", "TRADE_NAME_DBA"),
            "naics_code": ("NAIC_CODE", "NAICS_CODE"),
            "is_h1b_dependent": "H1B_DEPENDENT",
            "job_title": "JOB_TITLE",
            "occupation_code": "SOC_CODE",
            "occupation_title": ("SOC_NAME", "SOC_TITLE"),
            "workers": ("TOTAL_WORKERS", "TOTAL_WORKER_POSITIONS"),
            "is_full_time": "FULL_TIME_POSITION",
            # FY2019 numbers its ten worksites.
            "worksite_city": ("WORKSITE_CITY", "WORKSITE_CITY_1"),
            "worksite_state": ("WORKSITE_STATE", "WORKSITE_STATE_1"),
            "worksite_postal_code": ("WORKSITE_POSTAL_CODE", "WORKSITE_POSTAL_CODE_1"),
            "wage": ("WAGE_RATE_OF_PAY_FROM", "WAGE_RATE_OF_PAY_FROM_1", "WAGE_RATE_OF_PAY"),
            "wage_max": ("WAGE_RATE_OF_PAY_TO", "WAGE_RATE_OF_PAY_TO_1"),
            "wage_frequency": ("WAGE_UNIT_OF_PAY", "WAGE_UNIT_OF_PAY_1"),
            "prevailing_wage": ("PREVAILING_WAGE", "PREVAILING_WAGE_1"),
            "prevailing_wage_frequency": ("PW_UNIT_OF_PAY", "PW_UNIT_OF_PAY_1"),
            "wage_level": ("PW_WAGE_LEVEL", "PW_WAGE_LEVEL_1"),
        },
        ignored=(
            *("AGENT_*", "EMPLOYER_*", "PREPARER_*", "LAWFIRM_*", "*HIGHEST*COURT", "ORIGINAL_CERT_DATE"),
            *("WORKSITE_*", "SECONDARY_ENTITY*", "WAGE_*_OF_PAY*", "PREVAILING_WAGE_*", "PW_*"),
            *("NEW_EMPLOYMENT", "CONTINUED_EMPLOYMENT", "NEW_CONCURRENT_EMP*", "CHANGE_*", "AMENDED_PETITION"),
            *("TOTAL_WORKSITE_LOCATIONS", "WILLFUL_VIOLATOR", "SUPPORT_H1B", "STATUTORY_BASIS", "MASTERS_EXEMPTION"),
            *("LABOR_CON_AGREE", "AGREE_TO_LC_STATEMENT", "APPENDIX_A_ATTACHED", "PUBLIC_DISCLOSURE*"),
        ),
        convert=lambda fields: with_range_split(with_shifted_rejected(fields)),
    ),
    _layout(
        "FY2010 to FY2014",
        {
            "case_number": "LCA_CASE_NUMBER",
            "status": ("STATUS", "CASE_STATUS"),
            "visa_class": "VISA_CLASS",
            "received_on": "LCA_CASE_SUBMIT",
            "decided_on": "DECISION_DATE",
            "starts_on": "LCA_CASE_EMPLOYMENT_START_DATE",
            "ends_on": "LCA_CASE_EMPLOYMENT_END_DATE",
            "company_name": "LCA_CASE_EMPLOYER_NAME",
            "naics_code": "LCA_CASE_NAICS_CODE",
            "job_title": "LCA_CASE_JOB_TITLE",
            "occupation_code": "LCA_CASE_SOC_CODE",
            "occupation_title": "LCA_CASE_SOC_NAME",
            "workers": "TOTAL_WORKERS",
            "is_full_time": "FULL_TIME_POS",
            "worksite_city": ("LCA_CASE_WORKLOC1_CITY", "WORK_LOCATION_CITY1"),
            "worksite_state": ("LCA_CASE_WORKLOC1_STATE", "WORK_LOCATION_STATE1"),
            "wage": "LCA_CASE_WAGE_RATE_FROM",
            "wage_max": "LCA_CASE_WAGE_RATE_TO",
            "wage_frequency": "LCA_CASE_WAGE_RATE_UNIT",
            "prevailing_wage": "PW_1",
            "prevailing_wage_frequency": "PW_UNIT_1",
        },
        ignored=(
            *("LCA_CASE_EMPLOYER_*", "LCA_CASE_WORKLOC2_*", "WORK_LOCATION_*2", "PW_2", "PW_UNIT_2", "PW_SOURCE_*"),
            *("OTHER_WAGE_SOURCE_*", "YR_SOURCE_PUB_*"),
        ),
        year=2014,
    ),
    _layout(
        "FY2008 and FY2009",
        {
            "case_number": "CASE_NO",
            "status": "APPROVAL_STATUS",
            "withdrawn_flag": "WITHDRAWN",
            "visa_class": ("PROGRAM", "PROGRAM_DESIGNATION"),
            "received_on": "SUBMITTED_DATE",
            "decided_on": "DOL_DECISION_DATE",
            "starts_on": "BEGIN_DATE",
            "ends_on": "END_DATE",
            "company_name": ("EMPLOYER_NAME", "NAME"),
            "job_title": "JOB_TITLE",
            "occupation_code": ("JOB_CODE", "OCCUPATIONAL_CODE"),
            "occupation_title": "OCCUPATIONAL_TITLE",
            "workers": "NBR_IMMIGRANTS",
            "is_part_time": "PART_TIME_1",
            "worksite_city": "CITY_1",
            "worksite_state": "STATE_1",
            "wage": "WAGE_RATE_1",
            "wage_max": "MAX_RATE_1",
            "wage_frequency": "RATE_PER_1",
            "prevailing_wage": "PREVAILING_WAGE_1",
        },
        ignored=(
            *("EMPLOYER_*", "ADDRESS1", "CITY", "STATE", "POSTAL_CODE", "CERTIFIED_*_DATE", "*WAGE_SOURCE_1"),
            *("YR_SOURCE_PUB_1", "*_2"),
        ),
        year=2009,
    ),
)
