"""Text columns as typed values. What one cell leaves open is settled by the other cells of the same input."""

from collections.abc import Sequence
from datetime import tzinfo
from functools import partial

import polars as pl

from job_assets.errors import InputError
from job_assets.normalize.distinct import map_distinct
from job_assets.normalize.text import changed_where
from job_assets.reading.dates import DateOrder, DateOrders, readings

_TRUE = ["true", "yes", "y", "t", "1", "1.0", "1,0", "x", "ja", "sant", "wahr", "vrai", "oui", "verdadero"]
_FALSE = ["false", "no", "n", "f", "0", "0.0", "0,0", "nej", "nein", "falskt", "falsch", "faux", "non", "falso"]
# What pandas, R, SQL and spreadsheets write for nothing. "NA" is left out, since it is also a place.
_NOTHING = ["", "nan", "NaN", "NULL", "null", "None", "N/A", "n/a", "#N/A", "<NA>", "NaT", "\\N", "-"]
# A terminal's colour codes, no-break spaces, and accents apart from their letters, as on macOS. A wider class is slow.
_DAMAGE = r"\x1b\[|\xa0|[\u0300-\u0303]|[\u0306-\u030c]|\u0327|\u0328"


def tidied(frame: pl.DataFrame, names: Sequence[str], missing: Sequence[str]) -> pl.DataFrame:
    """Without outer spaces and the marks that tools leave, and with null for each way of saying nothing."""
    frame = frame.with_columns(pl.col(name).str.strip_chars() for name in names)
    text = pl.col(names).str
    damaged = frame.select(text.starts_with('="') | text.contains("\0", literal=True) | text.contains(_DAMAGE))
    frame = frame.with_columns(changed_where(frame[mask.name], mask, _mended) for mask in damaged if mask.any())
    return frame.with_columns(unless_nothing(pl.col(name), missing).alias(name) for name in names)


def unless_nothing(text: pl.Expr, missing: Sequence[str]) -> pl.Expr:
    nothing = [*_NOTHING, *missing]
    # Long text is never looked up, which would hash all of it.
    return pl.when(~text.str.head(max(map(len, nothing)) + 1).is_in(nothing)).then(text)


def _mended(texts: pl.Series) -> pl.Series:
    texts = texts.str.replace_many(["\0", "\xa0"], ["", " "])
    texts = texts.str.replace_all(r"\x1b\[[\d;]*m", "").str.replace(r'(?s)^="(.*)"$', "$1")
    return changed_where(texts, texts.str.contains(_DAMAGE), lambda some: some.str.normalize("NFC")).str.strip_chars()


def identifier(text: pl.Expr) -> pl.Expr:
    """An id that may have been through a float. One in scientific notation has lost digits, and is null."""
    return pl.when(~text.str.contains(r"^\d[.,]\d+[eE]\+\d+$")).then(text.str.replace(r"^(\d+)[.,]0+$", "$1"))


def boolean(text: pl.Expr) -> pl.Expr:
    lower = text.str.to_lowercase()
    return pl.when(lower.is_in(_TRUE)).then(True).when(lower.is_in(_FALSE)).then(False)


def number(texts: pl.Series, inputs: pl.Series) -> pl.Series:
    """`1,234` and `1.234` are thousands, unless another cell of that input uses the same mark for decimals."""
    frame = pl.DataFrame({"cell": texts, "input": inputs})
    distinct = frame.unique().with_columns(
        bare=pl.col("cell").str.normalize("NFKC").str.replace_all(r"[\s'’$€£¥₹]", "")
    )
    bare = pl.col("bare")
    is_open = bare.str.contains(r"^[-+]?[1-9]\d{0,2}[.,]\d{3}$")
    as_decimal, as_whole = [], []
    for mark, group in ((".", ","), (",", ".")):
        grouped = rf"\d{{1,3}}([{group}]\d{{2,3}})*[{group}]\d{{3}}"
        fits = bare.str.contains(rf"^[-+]?(\d*|{grouped})([{mark}]\d*)?([eE][-+]?\d{{1,2}})?$")
        has_mark = bare.str.contains(mark, literal=True)
        marks_decimals = (fits & has_mark & ~is_open).any().over("input")
        value = bare.str.replace_all(group, "", literal=True).str.replace(",", ".").cast(pl.Float64, strict=False)
        as_decimal.append(pl.when(fits & has_mark & marks_decimals).then(value))
        as_whole.append(pl.when(fits & ~has_mark).then(value))
    lookup = distinct.with_columns(value=pl.coalesce(*as_decimal, *as_whole))
    return frame.join(lookup, on=["cell", "input"], how="left", maintain_order="left")["value"]


def moments(texts: pl.DataFrame, inputs: pl.Series, zone: tzinfo, orders: DateOrders) -> pl.DataFrame:
    """Each column as UTC times. `orders` gains what these rows show."""
    schema = {order.value: pl.Datetime("us") for order in DateOrder}
    both = {name: map_distinct(texts.select(name), partial(readings, zone=zone), schema) for name in texts.columns}
    day_first, month_first = (pl.col(order.value) for order in DateOrder)
    differing = pl.concat(
        frame.with_columns(input=inputs, text=texts[name]).filter(day_first.ne_missing(month_first))
        for name, frame in both.items()
    )
    evidence = differing.group_by("input").agg(
        month_first.is_null().any().alias("shows_day_first"),
        day_first.is_null().any().alias("shows_month_first"),
        pl.col("text").filter(day_first.is_not_null() & month_first.is_not_null()).first(),
    )
    for input_id, shows_day_first, shows_month_first, ambiguous in evidence.iter_rows():
        if shows_day_first != shows_month_first:
            orders.shown.setdefault(input_id, DateOrder.DAY_FIRST if shows_day_first else DateOrder.MONTH_FIRST)
        if ambiguous and not orders.of(input_id):
            raise InputError(
                f"The date {ambiguous} could have the day or the month first, and the file's other dates do not "
                "settle it. Load it with --date-order day-first or --date-order month-first."
            )
    is_day_first = inputs.is_in([each for each in evidence["input"] if orders.of(each) is DateOrder.DAY_FIRST])
    chosen = pl.coalesce(pl.when(is_day_first).then(day_first), month_first, day_first)
    return pl.DataFrame({name: frame.select(chosen).to_series() for name, frame in both.items()})
