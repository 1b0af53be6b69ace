"""The fields that every register of sponsors maps to, and how they become `sponsor_records`."""

from functools import partial

import polars as pl

from job_assets.core.model.visas import SPONSOR_RECORDS
from job_assets.ingest.declaration import Context, RowKind, Value
from job_assets.parsers.company.company import company_columns

FIELDS = {
    "year": Value.WHOLE_NUMBER,
    "quarter": Value.WHOLE_NUMBER,
    "company_name": Value.TEXT,
    "trading_name": Value.TEXT,
    "registration_number": Value.TEXT,
    "city": Value.TEXT,
    "region": Value.TEXT,
    "postal_code": Value.TEXT,
    "naics_code": Value.TEXT,
    "route": Value.TEXT,
    "licence": Value.TEXT,
    "is_licensed": Value.BOOLEAN,
    "noc_code": Value.TEXT,
    "noc_title": Value.TEXT,
    "approvals": Value.WHOLE_NUMBER,
    "denials": Value.WHOLE_NUMBER,
    "initial_approvals": Value.WHOLE_NUMBER,
    "initial_denials": Value.WHOLE_NUMBER,
    "continuing_approvals": Value.WHOLE_NUMBER,
    "continuing_denials": Value.WHOLE_NUMBER,
    "assessments": Value.WHOLE_NUMBER,
}


def padded(digits: pl.Expr, length: int) -> pl.Expr:
    """A code of this many digits, with the leading zeros that a spreadsheet dropped."""
    return digits.str.extract(rf"^(\d{{1,{length}}})(?:[.,]00?)?$").str.zfill(length)


def zip_code(text: pl.Expr) -> pl.Expr:
    """The first five digits of a ZIP or ZIP+4 code. None has more than two leading zeros."""
    return text.str.extract(r"^(\d{3,5}?)(?:[- ]*\d{4})?(?:\.0)?$").str.zfill(5)


def total(*counts: pl.Expr) -> pl.Expr:
    """Null, not zero, if none of them is known."""
    return pl.when(pl.any_horizontal(count.is_not_null() for count in counts)).then(pl.sum_horizontal(counts))


def with_employer(frame: pl.DataFrame, context: Context) -> pl.DataFrame:
    company_id, name, trading_name = company_columns(frame["company_name"], context.vocabularies)
    return frame.with_columns(company_id, name, trading_name=pl.coalesce("trading_name", trading_name))


def _derive(country_code: str, frame: pl.DataFrame, context: Context) -> pl.DataFrame:
    filed_under = pl.col("partition_key").cast(pl.Int64)
    return with_employer(frame, context).with_columns(
        *(
            pl.coalesce(name, total(pl.col(f"initial_{name}"), pl.col(f"continuing_{name}")))
            for name in ("approvals", "denials")
        ),
        pl.col("city", "region").str.strip_chars(" ,").replace("", None),
        # A register that dates its rows gives no other year to one that lacks it.
        year=pl.col("year") if "year" in context.layout.signature else pl.coalesce("year", filed_under),
        register=pl.lit(context.source.name),
        country_code=pl.lit(country_code),
    )


def register_of(country_code: str) -> RowKind:
    return RowKind(SPONSOR_RECORDS, FIELDS, partial(_derive, country_code), ("year",))
