"""The fields that every source of postings maps to, and how they become `job_vacancies`."""

from datetime import timedelta

import polars as pl

from job_assets.core.model.postings import JOB_VACANCIES
from job_assets.ingest.declaration import WARNING, Context, RowKind, Value
from job_assets.ingest.whole_records import IDENTIFYING, OTHER_COLUMNS, VARIANT, untracked
from job_assets.parsers.keys import text_keys
from job_assets.parsers.text.cleaning import clean_line
from job_assets.storage.raw import ColumnMapping

FIELDS = {
    "provider_id": Value.TEXT,  # where it is not the source's own
    "remote_id_on_provider": Value.IDENTIFIER,
    "remote_url": Value.TEXT,
    "title": Value.TEXT,
    "description": Value.TEXT,
    "company_name": Value.TEXT,
    "company_url": Value.TEXT,
    "company_size": Value.TEXT,
    "company_rating": Value.NUMBER,
    "sector": Value.TEXT,
    "location": Value.TEXT,  # several places are separated by semicolons
    "country_hint": Value.TEXT,
    "country": Value.TEXT,  # unlike a hint, it settles the place
    "workplace": Value.TEXT,
    "employment_type": Value.TEXT,
    "seniority": Value.TEXT,
    "category": Value.TEXT,
    "source_occupation": Value.TEXT,  # a SOC code, or another with its scheme: "SSYK 2512", "ISCO 2512"
    "positions": Value.WHOLE_NUMBER,
    "tags": Value.TEXT,
    "salary": Value.NUMBER,
    "salary_max": Value.NUMBER,
    "currency_code": Value.TEXT,
    "salary_frequency": Value.TEXT,
    "salary_is_estimate": Value.BOOLEAN,
    "salary_text": Value.TEXT,
    "sponsorship_flag": Value.TEXT,  # the words for a source's own statement that the job sponsors visas
    "has_relocation_package": Value.BOOLEAN,
    "published_at": Value.MOMENT,
    "published_text": Value.TEXT,
    "updated_at": Value.MOMENT,
    "expires_at": Value.MOMENT,
    "closed_at": Value.MOMENT,
    "fetched_at": Value.MOMENT,  # when the row was collected, where the file says
    "board": Value.TEXT,
    "requisition_id": Value.TEXT,
    "is_removal": Value.BOOLEAN,  # the record only says that its posting is gone
    "employer_id": Value.IDENTIFIER,  # the provider's own, where it names its employers in a list of their own
    OTHER_COLUMNS: Value.TEXT,
    VARIANT: Value.TEXT,
}

# All that parsing may read. The others tell of the sighting.
CONTENT_FIELDS = tuple(sorted({*FIELDS, "pay_date"} - {"updated_at", "fetched_at", "is_removal"}))
EARLIER_SIGHTINGS = "earlier_sightings"  # when a row's file was observed before its last time

# How long a posting counts as open without a sign of life.
OPEN_AFTER_SEEN = timedelta(days=30)
OPEN_AFTER_PUBLISHED = timedelta(days=60)
# Archives hold test ads that are dated decades ahead.
_FURTHEST_AHEAD = timedelta(days=366)
_WHOLE_DESCRIPTION_BYTES = 1_000
_LINES = ("title", "company_name", "location", "sector", "category")


def derive(frame: pl.DataFrame, context: Context) -> pl.DataFrame:
    """What each sighting needs. The steps in `warehouse/parsing/` read the rest, once for each distinct content."""
    frame = _with_dates(_with_identity(frame, context), context)
    return _with_trusted_tags(frame, context).with_columns(
        *(clean_line(frame[name]).alias(name) for name in _LINES),
        company_url=with_scheme(pl.col("company_url")),
        source=pl.lit(context.source.name),
        listed_in=pl.coalesce("read_board", "board").str.to_lowercase(),
    )


def with_scheme(url: pl.Expr) -> pl.Expr:
    return pl.when(url.str.contains(r"^[\w-]+(\.[\w-]+)+(/|$)")).then("http://" + url).otherwise(url)


def employer_key(provider_id: pl.Expr) -> pl.Expr:
    return pl.concat_str(provider_id, "employer_id", separator=":")


def _with_trusted_tags(frame: pl.DataFrame, context: Context) -> pl.DataFrame:
    """A board that guesses its tags from a posting's words gets many wrong, so a whole description replaces them."""
    is_whole = pl.col("description").str.len_bytes().fill_null(0) >= _WHOLE_DESCRIPTION_BYTES
    return frame.with_columns(pl.when(~is_whole).then("tags")) if context.layout.guesses_tags else frame


def _with_identity(frame: pl.DataFrame, context: Context) -> pl.DataFrame:
    provider = context.source.provider
    frame = frame.with_columns(pl.col("provider_id").fill_null(pl.lit(provider and provider.id, pl.String)))
    keys, mapping = frame["remote_id_on_provider"], context.layout.mapping
    if mapping and mapping.id_scope:
        is_scoped = keys.is_in(mapping.scoped_ids) if mapping.scoped_ids else keys.is_not_null()
        keys = pl.select(pl.when(is_scoped).then(f"{mapping.id_scope}:" + keys).otherwise(keys)).to_series()
    if keys.has_nulls():
        rows = keys.is_null().arg_true()
        keys = keys.clone().scatter(rows, _keys_from_fields(frame[rows], mapping))
    posting_key = pl.concat_str("provider_id", keys, separator=":")
    return frame.with_columns(id=posting_key, employer_key=employer_key(pl.col("provider_id")))


def _keys_from_fields(frame: pl.DataFrame, mapping: ColumnMapping | None) -> pl.Series:
    identifying = frame.select(IDENTIFYING)
    if mapping and mapping.columns:
        identifying = identifying.with_columns(remote_url=untracked(pl.col("remote_url")))
    if mapping and mapping.is_reported_pay:
        # Two people may report one job, so nothing less than the whole row tells it from another file's.
        identifying = identifying.hstack(frame.select(sorted({*mapping.columns, OTHER_COLUMNS} - {*IDENTIFYING})))
    variant = pl.when(pl.col(VARIANT) != "1").then(VARIANT)
    return frame.select(pl.concat_str(text_keys(identifying), variant, separator="-", ignore_nulls=True)).to_series()


def _unless_ahead(name: str) -> pl.Expr:
    """A day's leeway is for times that name no zone."""
    return pl.when(pl.col(name) <= pl.col("loaded_at") + timedelta(days=1)).then(name)


def _with_dates(frame: pl.DataFrame, context: Context) -> pl.DataFrame:
    is_ahead = pl.col("published_at") > pl.col("loaded_at") + _FURTHEST_AHEAD
    fetched_at, updated_at = map(_unless_ahead, ("fetched_at", "updated_at"))
    seen_on = pl.coalesce(fetched_at, "observed_at").dt.date()
    frame = frame.with_columns(
        is_ahead.alias(f"{WARNING}published_at: is more than a year ahead"),
        published_at=pl.when(~is_ahead).then("published_at"),
        published_text=pl.when(is_ahead).then(pl.col("published_at").dt.to_string("%F")).otherwise("published_text"),
        updated_at=pl.coalesce(updated_at, fetched_at),
        first_seen_on=seen_on,
        last_seen_on=seen_on,
        **{EARLIER_SIGHTINGS: pl.when(fetched_at.is_null()).then(EARLIER_SIGHTINGS)},
        closed_on=pl.col("closed_at").dt.date(),
    )
    published_on = pl.col("published_at").dt.date()
    was_open = pl.col("is_live") | context.source.lists_open_jobs
    lapses_unseen = published_on.clip(upper_bound=pl.col("loaded_at").dt.date()) + OPEN_AFTER_PUBLISHED
    lapses_on = pl.when(was_open).then(seen_on + OPEN_AFTER_SEEN).otherwise(lapses_unseen)
    open_until = pl.when(lapses_on.is_not_null()).then(pl.min_horizontal(lapses_on, pl.col("expires_at").dt.date()))
    is_reported_pay = context.layout.mapping is not None and context.layout.mapping.is_reported_pay
    return frame.with_columns(
        published_on=published_on,
        open_until=pl.when(not is_reported_pay).then(open_until),
        # By the month, so that a posting without a date is not a new content every day.
        pay_date=pl.coalesce(published_on, seen_on.dt.month_start()),
    )


POSTINGS = RowKind(
    JOB_VACANCIES,
    FIELDS,
    derive,
    dated_by=("published_at", "year"),
    signs_of_life=("published_at", "updated_at", "fetched_at"),
)
