"""One typed batch into rows that keep the table's contract, rejects, and findings for the checks."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import polars as pl

from job_assets.core.contracts import conformed, violations
from job_assets.core.model.audit import REJECTS
from job_assets.core.model.postings import JOB_VACANCIES, REPEATS
from job_assets.ingest.declaration import WARNING, Context, RowKind, Value
from job_assets.ingest.reading.rows import REASON, TEXT, LeftOut
from job_assets.storage.staged import Check, Finding, Load
from job_assets.warehouse.contents import KEY, KnownContents, as_contents, as_repeats, with_content_keys
from job_assets.warehouse.parsing import GIVEN

SAMPLES = 5
SHOWN_SKIPPED_LINES = 100

# A check, a column, a problem, a mask of the records that have it, and the values to show of them.
_Found = tuple[Check, str, str, pl.Series, pl.Series | None]


@dataclass(frozen=True)
class Cleaned:
    tables: dict[str, pl.DataFrame]  # the rows, the rejects and, of postings, the repeats
    findings: list[tuple[str, Finding]]  # by load id


@dataclass(frozen=True)
class _Rows:
    """The same records at each stage."""

    texts: pl.DataFrame
    typed: pl.DataFrame
    derived: pl.DataFrame

    def only(self, mask: pl.Series) -> "_Rows":
        return self if mask.all() else _Rows(*(frame.filter(mask) for frame in (self.texts, self.typed, self.derived)))


def cleaned(texts: pl.DataFrame, typed: pl.DataFrame, context: Context, known: KnownContents) -> Cleaned:
    kind = context.source.kind_of(context.layout)
    derived = kind.derive(typed, context)
    if kind.table is not JOB_VACANCIES:
        return _checked(_Rows(texts, typed, derived), context)[0]
    rows = _Rows(texts, typed, with_content_keys(derived, context))
    keys = rows.derived[KEY]
    with known.claim(rows.derived) as claim:
        new, is_kept = _checked(rows.only(claim.is_new), context)
        claim.rejected.set_result(keys.filter(claim.is_new).filter(~is_kept))
    results, is_parsed = [new], claim.is_new
    is_usable = (~is_parsed).scatter(is_parsed.arg_true(), is_kept)
    if not is_parsed.all():
        # A repeat of a content that was rejected stands alone.
        is_alone = ~is_parsed & keys.is_in(known.rejected_up_to(claim).implode()).fill_null(False)
        if is_alone.any():
            again, is_kept = _checked(rows.only(is_alone), context)
            results, is_parsed = [new, again], is_parsed | is_alone
            is_usable = is_usable.scatter(is_alone.arg_true(), is_kept)
    repeated = rows.only(~is_parsed)
    return Cleaned(
        {name: pl.concat((each.tables[name] for each in results), how="diagonal") for name in new.tables}
        | {REPEATS.name: as_repeats(rows.derived.filter(is_usable), (~is_parsed).filter(is_usable))},
        [
            *(finding for each in results for finding in each.findings),
            *_described(repeated.texts, _unreadable(repeated, repeated.derived[REASON].is_null(), kind), kind),
        ],
    )


def _checked(records: _Rows, context: Context) -> tuple[Cleaned, pl.Series]:
    """With a mask of the records that were kept."""
    kind, texts, derived = context.source.kind_of(context.layout), records.texts, records.derived
    if kind.table is JOB_VACANCIES and derived.height:
        derived = as_contents(derived, context)
    rows, reasons = conformed(derived, kind.table), derived[REASON]
    found: list[_Found] = []

    for column, problem, is_broken in violations(rows, kind.table) if rows.height else ():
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
    found += _unreadable(replace(records, derived=derived), is_kept, kind)
    for reason in derived[REASON].drop_nulls().unique().sort():
        found.append((Check.SCHEMA, "record", reason, derived[REASON].eq_missing(reason), None))
    rows = rows.hstack(derived.select(pl.selectors.starts_with(GIVEN)))
    tables = {kind.table.name: rows.filter(is_kept), REJECTS.name: _rejects(texts, reasons, context)}
    return Cleaned(tables, _described(texts, found, kind)), is_kept


def _unreadable(records: _Rows, is_kept: pl.Series, kind: RowKind) -> Iterator[_Found]:
    texts, typed = records.texts, records.typed
    for name, value in kind.fields.items():
        if value is not Value.TEXT and typed[name].null_count() > texts[name].null_count():
            is_lost = texts[name].is_not_null() & typed[name].is_null()
            yield Check.VALUES, name, "cannot be read", is_lost & is_kept, texts[name]
    for flag in records.derived.select(pl.selectors.starts_with(WARNING)):
        name, _, problem = flag.name.removeprefix(WARNING).partition(": ")
        yield Check.VALUES, name, problem, flag.fill_null(False) & is_kept, texts.get_column(name, default=None)


def _described(texts: pl.DataFrame, found: Iterable[_Found], kind: RowKind) -> list[tuple[str, Finding]]:
    return [
        finding
        for check, name, problem, mask, shown in found
        if mask.any()
        for finding in _findings(texts, check, name, problem, mask, None if kind.table.private else shown)
    ]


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
