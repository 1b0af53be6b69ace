"""What a posting's whole record adds to its fields: the columns that were not read, and whether it is a repeat."""

import json
import re
from collections.abc import Mapping

import polars as pl

from job_assets.ingest.declaration import Layout
from job_assets.ingest.reading.dates import readings
from job_assets.ingest.reading.headers import plain
from job_assets.ingest.reading.values import identifier, tidied
from job_assets.parsers.distinct import map_distinct
from job_assets.parsers.keys import integer_keys

OTHER_COLUMNS = "other_columns"
# Counts from 1 the different records that have no id and the same IDENTIFYING fields.
VARIANT = "variant"
IDENTIFYING = ("title", "company_name", "location", "description", "remote_url", "published_at")

_ROW_NUMBER = re.compile(
    r"(unnamed\d*|index|idx|level0|column1|x|(s|sr|sl|serial|row|line|lfd)?(no|nr|num|number)|row|rowid|n|lp|序号|)"
)
_TRACKING = (
    r"(?i)([?&])(?:utm_\w+|gclid|fbclid|msclkid|mc_[ce]id|_ga|ref|refid|referrer|trackingid|trk\w*|position|pagenum|ebp"
    r"|se|sca_esv|ved|sa|ei|from|tk|vjs|src|source|gh_src|lever-source|search_?id|sid|xp|px|origin|hhtm\w+)=[^&#]*"
    r"|([?&])v=[0-9a-f]{32,}"
)
_NONE_SEEN = pl.DataFrame(schema={"key": pl.UInt64, "record": pl.Int64})


def untracked(cell: pl.Expr) -> pl.Expr:
    """A link without the parameters that only say how someone came to it. Other text stays as it is."""
    bare = cell.str.replace_all(_TRACKING, "${1}${2}").str.replace_all(r"([?&])&+", "$1").str.strip_chars_end("?&")
    return pl.when(cell.str.starts_with("http")).then(bare).otherwise(cell)


def _unless_row_number(name: str, cell: pl.Expr) -> pl.Expr:
    return (
        pl.when(~cell.str.contains(r"^\s*\d+([.,]0*)?\s*$")).then(cell) if _ROW_NUMBER.fullmatch(plain(name)) else cell
    )


def as_json(cells: Mapping[str, pl.Expr]) -> pl.Expr:
    """An object of the cells that are filled, or null."""
    members = []
    for name, cell in sorted(cells.items()):
        text = _unless_row_number(name, cell).str.strip_chars().replace("", None)
        value = pl.struct(v=text).struct.json_encode().str.strip_prefix('{"v":').str.strip_suffix("}")
        members.append(pl.when(text.is_not_null()).then(pl.lit(json.dumps(name, ensure_ascii=False) + ":") + value))
    inside = pl.concat_str(members, separator=",", ignore_nulls=True) if members else pl.lit("")
    return pl.when(inside != "").then("{" + inside + "}")


class Variants:
    """Tells apart, batch after batch, the rows of one input that differ only outside the IDENTIFYING fields."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._seen = _NONE_SEEN

    def are_needed(self, fields: pl.DataFrame) -> bool:
        ids = fields.get_column("remote_id_on_provider", default=None)
        if ids is None:
            return True
        ids = tidied(ids.to_frame(), [ids.name], self.layout.missing).to_series()
        return identifier(ids, ids.is_null()).has_nulls()

    def of(self, fields: pl.DataFrame, cells: pl.DataFrame, names: Mapping[str, str]) -> pl.Series:
        """`names` has the name of each column of `cells` that belongs to the record."""
        rows = pl.DataFrame({"key": self._keys(fields), "record": self._records(cells, names)})
        self._seen = pl.concat([self._seen, rows]).unique(maintain_order=True)
        numbered = self._numbered(self._seen.join(rows, on="key", how="semi", maintain_order="left"))
        return rows.join(numbered, on=rows.columns, how="left", maintain_order="left")[VARIANT].cast(pl.String)

    @property
    def seen(self) -> pl.DataFrame:
        """The key, the hash and the number of each different record so far."""
        return self._numbered(self._seen)

    def _numbered(self, records: pl.DataFrame) -> pl.DataFrame:
        number = pl.int_range(1, pl.len() + 1).over("key")
        if self.layout.mapping and (settled := self.layout.mapping.variants):
            number = pl.col("record").cast(pl.String).replace_strict(settled, default=number)
        return records.with_columns(number.alias(VARIANT))

    def _records(self, cells: pl.DataFrame, names: Mapping[str, str]) -> pl.Series:
        """Equal for equal records, whatever the order of their columns and whenever they were collected."""
        collected = map(plain, self.layout.columns_for("fetched_at")) if "fetched_at" in self.layout.fields else ()
        left_out = set(collected)
        cells, members = tidied(cells, list(names), self.layout.missing), []
        for column, name in sorted(names.items(), key=lambda item: plain(item[1])):
            if plain(name) not in left_out:
                cell = untracked(pl.col(column)) if cells[column].str.starts_with("http").any() else pl.col(column)
                members.append(pl.lit(f"{plain(name)}=") + _unless_row_number(name, cell).str.strip_suffix(".0"))
        return integer_keys(cells.select(pl.concat_str(members, separator="\x1f", ignore_nulls=True)))

    def _keys(self, fields: pl.DataFrame) -> pl.Series:
        """Equal wherever the postings' ids would be."""
        fields = tidied(fields, list(self.layout.fields), self.layout.missing)
        fields = self.layout.convert(fields) if self.layout.convert else fields
        nothing = pl.repeat(None, fields.height, dtype=pl.String, eager=True)
        fields = pl.DataFrame({name: fields.get_column(name, default=nothing).cast(pl.String) for name in IDENTIFYING})
        schema = dict.fromkeys(("day_first", "month_first"), pl.Datetime("us"))
        fields = fields.drop("published_at").hstack(map_distinct(fields.select("published_at"), readings, schema))
        if self.layout.mapping and self.layout.mapping.columns:
            fields = fields.with_columns(remote_url=untracked(pl.col("remote_url")))
        return fields.hash_rows()
