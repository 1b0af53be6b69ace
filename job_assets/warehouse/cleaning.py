"""One typed batch into rows that keep the table's contract, rejects, and findings for the checks."""

from dataclasses import dataclass

import polars as pl

from job_assets.core.contracts import conformed, violations
from job_assets.core.model.audit import REJECTS
from job_assets.ingest.declaration import WARNING, Context, Value
from job_assets.ingest.reading.rows import REASON, TEXT, LeftOut
from job_assets.storage.staged import Check, Finding, Load

SAMPLES = 5
SHOWN_SKIPPED_LINES = 100


@dataclass(frozen=True)
class Cleaned:
    rows: pl.DataFrame
    rejects: pl.DataFrame
    findings: list[tuple[str, Finding]]  # by load id


def cleaned(texts: pl.DataFrame, typed: pl.DataFrame, context: Context) -> Cleaned:
    kind = context.source.kind_of(context.layout)
    derived = kind.derive(typed, context)
    rows, reasons = conformed(derived, kind.table), derived[REASON]
    found: list[tuple[Check, str, str, pl.Series, pl.Series | None]] = []

    for column, problem, is_broken in violations(rows, kind.table):
        is_broken &= reasons.is_null()
        is_unreadable = column.name in kind.fields and (texts[column.name].is_not_null() & is_broken)
        found.append((Check.SCHEMA, column.name, problem, is_broken, None if column.most_items else rows[column.name]))
        if column.required or column.most_items:
            # A value that is there but is no number or date is better called unreadable than missing.
            said = pl.when(is_unreadable & rows[column.name].is_null()).then(pl.lit("cannot be read"))
            reason = pl.concat_str(pl.lit(f"{column.name} "), said.otherwise(pl.lit(problem)))
            reasons = pl.select(pl.when(is_broken).then(reason).otherwise(reasons)).to_series()
        else:
            rows = rows.with_columns(pl.when(~is_broken).then(column.name).alias(column.name))

    is_kept = reasons.is_null()
    for name, value in kind.fields.items():
        if value is not Value.TEXT and typed[name].null_count() > texts[name].null_count():
            is_lost = texts[name].is_not_null() & typed[name].is_null()
            found.append((Check.VALUES, name, "cannot be read", is_lost & is_kept, texts[name]))
    for flag in derived.select(pl.selectors.starts_with(WARNING)):
        name, _, problem = flag.name.removeprefix(WARNING).partition(": ")
        found.append(
            (Check.VALUES, name, problem, flag.fill_null(False) & is_kept, texts.get_column(name, default=None))
        )
    for reason in derived[REASON].drop_nulls().unique().sort():
        found.append((Check.SCHEMA, "record", reason, derived[REASON].eq_missing(reason), None))

    findings = [
        finding
        for check, name, problem, mask, shown in found
        for finding in _findings(texts, check, name, problem, mask, None if kind.table.private else shown)
    ]
    return Cleaned(rows if is_kept.all() else rows.filter(is_kept), _rejects(texts, reasons, context), findings)


def note_left_out(load: Load, left_out: LeftOut, context: Context) -> None:
    kind = context.source.kind_of(context.layout)
    load.lines_skipped += len(left_out.lines)
    if not kind.table.private:
        load.skipped = (load.skipped + left_out.lines)[:SHOWN_SKIPPED_LINES]
    problems = {
        **dict.fromkeys(sorted(left_out.columns), "is not read, since the file's first header lacks it"),
        **{f"The sheet {name}": "is left out, since it has other columns" for name in left_out.sheets},
    }
    load.findings.extend(Finding(Check.COLUMNS, name[:80], problem, 1) for name, problem in problems.items())


def _findings(
    texts: pl.DataFrame, check: Check, name: str, problem: str, mask: pl.Series, shown: pl.Series | None
) -> list[tuple[str, Finding]]:
    value = pl.lit(shown).cast(pl.String).str.head(60) if shown is not None else pl.lit(None, pl.String)
    sample = pl.concat_str(pl.format("record {}", "record_number"), "value", separator=": ", ignore_nulls=True)
    by_input = (
        texts.select("load_id", "record_number", value=value)
        .filter(mask)
        .group_by("load_id")
        .agg(pl.len(), sample.head(SAMPLES))
    )
    return [(load_id, Finding(check, name, problem, count, samples)) for load_id, count, samples in by_input.rows()]


def _rejects(texts: pl.DataFrame, reasons: pl.Series, context: Context) -> pl.DataFrame:
    keeps_text = context.source.kind_of(context.layout).keeps_rejected_text
    as_fields = pl.struct(list(context.layout.fields)).struct.json_encode()
    record = pl.when(pl.col(TEXT).is_null()).then(as_fields).when(pl.lit(keeps_text)).then(TEXT)
    rejected = texts.with_columns(reason=reasons).filter(pl.col("reason").is_not_null())
    return conformed(rejected.with_columns(record=record, source=pl.lit(context.source.name), updated_at=None), REJECTS)
