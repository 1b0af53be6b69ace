"""Text columns as typed values. What one cell leaves open is settled by the other cells of the same input."""

from collections.abc import Sequence
from datetime import tzinfo
from functools import partial

import polars as pl

from job_assets.core.errors import InputError
from job_assets.ingest.reading.dates import DateOrder, DateOrders, readings_in_each_order
from job_assets.parsers.distinct import map_distinct
from job_assets.parsers.text.cleaning import changed_where

_TRUE = ["true", "yes", "y", "t", "1", "1.0", "1,0", "x", "ja", "sant", "wahr", "vrai", "oui", "verdadero"]
_TRUE += ["sí", "si", "sim", "tak", "да", "是", "✓", "✔", "✅", "checked"]
_FALSE = ["false", "no", "n", "f", "0", "0.0", "0,0", "nej", "nein", "falskt", "falsch", "faux", "non", "falso"]
_FALSE += ["não", "nao", "nie", "nee", "нет", "否", "✗", "❌", "unchecked"]
# What pandas, R, SQL and spreadsheets write for nothing. "NA" is left out, since it is also a place.
_NOTHING = ["", "nan", "NaN", "NULL", "null", "None", "N/A", "n/a", "#N/A", "<NA>", "NaT", "\\N", "-"]
# A terminal's colour codes, no-break spaces, and accents apart from their letters, as on macOS. A wider class is slow.
_DAMAGE = r"\x1b\[|\xa0|[\u0300-\u0303]|[\u0306-\u030c]|\u0327|\u0328"
# The likes of 03-04-21 are from 2021 and not from 2003.
_LAST_YEAR_LIKE_A_MONTH = 2012
_SCATTERED_YEARS = 3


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


def identifier(texts: pl.Series, inputs: pl.Series) -> pl.Series:
    """An id is text, but `7.0` is a 7 that went through a float, unless the input has both.

    One in scientific notation has lost digits, and is null.
    """
    if not texts.str.contains(r"^\d+[.,]\d").any():
        return texts
    text = pl.col("text")
    whole = text.str.replace(r"^(\d+)[.,](0{1,2}|0{4,})$", "$1")
    mended = pl.when(text.n_unique().over(whole, "input") == 1).then(whole).otherwise(text)
    frame = pl.DataFrame({"text": texts, "input": inputs})
    return frame.select(pl.when(~text.str.contains(r"^\d[.,]\d+[eE]\+\d+$")).then(mended)).to_series()


def boolean(text: pl.Expr) -> pl.Expr:
    lower = text.str.to_lowercase()
    return pl.when(lower.is_in(_TRUE)).then(True).when(lower.is_in(_FALSE)).then(False)


def number(texts: pl.Series, inputs: pl.Series) -> pl.Series:
    """`1,234` and `1.234` are thousands, unless the input's other cells show that they are decimals."""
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
        is_decimal = fits & has_mark & ~is_open
        # Only a format with three fixed decimals, as in 0.500, writes 85 as 85.000.
        has_three_decimals = (is_decimal & bare.str.contains(rf"[{mark}]\d{{3}}$")).any()
        has_round_thousands = (is_open & has_mark & bare.str.ends_with("0")).any()
        marks_decimals = (has_three_decimals | (is_decimal.any() & ~has_round_thousands)).over("input")
        value = bare.str.replace_all(group, "", literal=True).str.replace(",", ".").cast(pl.Float64, strict=False)
        as_decimal.append(pl.when(is_decimal | (fits & has_mark & marks_decimals)).then(value))
        as_whole.append(pl.when(fits & ~has_mark).then(value))
    lookup = distinct.with_columns(value=pl.coalesce(*as_decimal, *as_whole))
    return frame.join(lookup, on=["cell", "input"], how="left", maintain_order="left")["value"]


def moments(texts: pl.DataFrame, inputs: pl.Series, zone: tzinfo, orders: DateOrders) -> pl.DataFrame:
    """Each column as UTC times. `orders` gains what these rows show."""
    schema = {order.value: pl.Datetime("us") for order in DateOrder}
    read = partial(readings_in_each_order, zone=zone)
    each = {name: map_distinct(texts.select(name), read, schema) for name in texts.columns}
    day_first, month_first, year_first = (pl.col(order.value) for order in DateOrder)
    depends_on_order = day_first.ne_missing(month_first) | day_first.ne_missing(year_first)
    differing = pl.concat(
        frame.with_columns(input=inputs, text=texts[name]).filter(depends_on_order) for name, frame in each.items()
    )
    for (input_id,), dates in differing.unique(maintain_order=True).group_by("input"):
        _settle(orders, input_id, dates)
    inputs_in = {order: [one for one in differing["input"].unique() if orders.of(one) is order] for order in DateOrder}
    in_order = (pl.when(inputs.is_in(ids)).then(order.value) for order, ids in inputs_in.items() if ids)
    # A date that slipped into the other order is read the only way that it can be.
    chosen = pl.coalesce(*in_order, month_first, day_first)
    return pl.DataFrame({name: frame.select(chosen).to_series() for name, frame in each.items()})


def _settle(orders: DateOrders, input_id: str, dates: pl.DataFrame) -> None:
    """`dates` has the readings of each text that depends on the order."""
    years = {order: dates[order.value].dt.year() for order in DateOrder if not dates[order.value].has_nulls()}
    if not (years.get(DateOrder.YEAR_FIRST, pl.Series([0])) > _LAST_YEAR_LIKE_A_MONTH).any():
        years.pop(DateOrder.YEAR_FIRST, None)
    # Days that are taken for years scatter the dates over decades.
    spans = {order: max(found) - min(found) for order, found in years.items()}
    possible = [order for order, span in spans.items() if span <= min(spans.values()) + _SCATTERED_YEARS]
    if len(possible) > 1 and DateOrder.YEAR_FIRST in possible and not dates["text"].str.contains(r"^\d\d[- ]").all():
        # With slashes or dots, the year comes last unless the dates show otherwise.
        possible.remove(DateOrder.YEAR_FIRST)
    if len(possible) == 1:
        orders.shown.setdefault(input_id, possible[0])
    possible = possible or [DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST]
    is_ambiguous = pl.concat_list(order.value for order in possible).list.drop_nulls().list.n_unique() > 1
    if not orders.of(input_id) and (ambiguous := dates.filter(is_ambiguous)["text"].first()):
        raise InputError(
            f"The date {ambiguous!s} can be read in more than one order, and the file's other dates do not settle it. "
            f"Load it with {' or '.join(f'--date-order {order}' for order in possible)}."
        )
