"""The fields that every year's disclosure layout maps to, and how they become rows of filings."""

import html
from dataclasses import replace
from functools import partial

import polars as pl

from job_assets.core.model.visas import GREEN_CARD_FILINGS, VISA_FILINGS
from job_assets.ingest.declaration import WARNING, Context, RowKind, Value
from job_assets.ingest.filings import values as filing_values
from job_assets.ingest.filings.wages import with_yearly_wages
from job_assets.ingest.filings.zip_codes import state_of_zip
from job_assets.ingest.periods import FIRST_FISCAL_MONTH
from job_assets.ingest.reading.rows import REASON
from job_assets.ingest.sponsors import with_employer, zip_code
from job_assets.parsers.distinct import map_distinct, map_texts
from job_assets.parsers.occupation.codes import code_of_name, current_code
from job_assets.parsers.pay.money import frequency_of

FIELDS = {
    "case_number": Value.TEXT,
    "status": Value.TEXT,
    "withdrawn_flag": Value.TEXT,
    "visa_class": Value.TEXT,
    "received_on": Value.MOMENT,
    "decided_on": Value.MOMENT,
    "year": Value.TEXT,  # the fiscal year, in an extract without the day of the decision
    "starts_on": Value.MOMENT,
    "ends_on": Value.MOMENT,
    "company_name": Value.TEXT,
    "trading_name": Value.TEXT,
    "naics_code": Value.IDENTIFIER,
    "is_h1b_dependent": Value.BOOLEAN,
    "job_title": Value.TEXT,
    "occupation_code": Value.TEXT,
    "occupation_title": Value.TEXT,
    "workers": Value.WHOLE_NUMBER,
    "is_full_time": Value.BOOLEAN,
    "is_part_time": Value.BOOLEAN,
    "worksite_city": Value.TEXT,
    "worksite_state": Value.TEXT,
    "worksite_postal_code": Value.TEXT,
    "wage": Value.NUMBER,
    "wage_max": Value.NUMBER,
    "wage_frequency": Value.TEXT,
    "prevailing_wage": Value.NUMBER,
    "prevailing_wage_frequency": Value.TEXT,
    "wage_level": Value.TEXT,
}

# The disclosures of green cards, seasonal work and wage determinations have many of the same columns.
NO_LCA = r"^(A-\d{5}|[GHP]-\d{3})-\d{5}"
_NO_PERM = r"^[HIP]-\d{3}-\d{5}"


def _derive(program: str, other_cases: str, frame: pl.DataFrame, context: Context) -> pl.DataFrame:
    is_other = pl.lit(f"is a case of another program than {program}")
    frequency = partial(frequency_of, vocabularies=context.vocabularies)
    read = {
        "wage_frequency": map_texts(frame["wage_frequency"], frequency),
        "prevailing_wage_frequency": map_texts(frame["prevailing_wage_frequency"], frequency),
        "wage_level": map_texts(frame["wage_level"], filing_values.wage_level_of, pl.Int64),
        "worksite_state": map_texts(frame["worksite_state"], filing_values.state_of),
        "worksite_postal_code": frame.select(zip_code(pl.col("worksite_postal_code"))).to_series(),
    }
    decided, case_number = pl.col("decided_on"), pl.col("case_number")
    year, received = pl.col("year").str.extract(r"(\d{4})").cast(pl.Int32), pl.col("received_on")
    # Nearly every case is decided within a week.
    is_extract = context.layout.mapping is not None and "received_on" in context.layout.mapping.columns
    frame = frame.with_columns(
        *((frame[n].is_not_null() & new.is_null()).alias(f"{WARNING}{n}: cannot be read") for n, new in read.items()),
        *(new.alias(name) for name, new in read.items()),
        pl.coalesce(REASON, pl.when(case_number.str.contains(other_cases)).then(is_other)),
        *(pl.when(pl.col(name) > 0).then(name).alias(name) for name in ("wage", "wage_max", "prevailing_wage")),
        id=case_number.fill_null(pl.format("{}:{}", "load_id", "record_number")),
        status=_status(frame),
        visa_class=map_texts(frame["visa_class"], filing_values.visa_class_of),
        fiscal_year=pl.coalesce(_fiscal_year(decided), year, _fiscal_year(received) if is_extract else None),
        updated_at=decided,
        is_full_time=pl.coalesce("is_full_time", ~pl.col("is_part_time")),
    )
    frame = frame.with_columns(pl.coalesce("worksite_state", map_texts(frame["worksite_postal_code"], state_of_zip)))
    frame = with_yearly_wages(_with_occupation(with_employer(frame, context)))
    return frame.with_columns(pl.col("wage_is_suspect").alias(f"{WARNING}wage: does not fit its period"))


def _fiscal_year(day: pl.Expr) -> pl.Expr:
    return day.dt.year() + (day.dt.month() >= FIRST_FISCAL_MONTH)


def _status(frame: pl.DataFrame) -> pl.Series:
    written = frame.select("status", "withdrawn_flag")
    return map_distinct(written, lambda *row: [filing_values.status_of(*row)], {"status": pl.String})["status"]


def _with_occupation(frame: pl.DataFrame) -> pl.DataFrame:
    def read(code: str | None, title: str | None) -> tuple[str | None, str | None]:
        # An asterisk marks a code that the Labor Department added to the SOC.
        title = html.unescape(title or "").strip("* ") or None
        return filing_values.soc_code_of(code, title) if code else code_of_name(title or ""), title

    schema = {"code": pl.String, "title": pl.String}
    codes, titles = map_distinct(frame.select("occupation_code", "occupation_title"), read, schema)
    distinct, written = codes.unique(), pl.col("occupation_code")
    is_older_than_soc = written.str.contains(r"^\d{1,3}(\.0)?$")
    return frame.with_columns(
        (~is_older_than_soc & codes.is_null()).alias(f"{WARNING}occupation_code: cannot be read"),
        occupation_code_text=written,
        occupation_code=codes.str.head(len("15-1252")),
        current_occupation_code=codes.replace_strict(distinct, current_code(distinct), default=None),
        occupation_title=titles,
    )


FILINGS = RowKind(
    VISA_FILINGS,
    FIELDS,
    partial(_derive, "H-1B, H-1B1 and E-3", NO_LCA),
    dated_by=("decided_on", "year", "received_on"),
    keeps_rejected_text=False,
)
GREEN_CARDS = replace(FILINGS, table=GREEN_CARD_FILINGS, derive=partial(_derive, "PERM", _NO_PERM))
