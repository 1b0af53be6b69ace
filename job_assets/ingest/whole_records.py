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

OTHER_COLUMNS = "other_columns"
# Counts from 1 the different records of one input that have no id and the same IDENTIFYING fields.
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
_NONE_SEEN = pl.DataFrame(schema={"key": pl.UInt64, "record": pl.UInt64})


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
        cells = tidied(cells, list(names), self.layout.missing)
        links = [column for column in names if cells[column].str.starts_with("http").any()]
        cells = cells.with_columns(untracked(pl.col(column)).alias(column) for column in links)
        record = pl.struct(_unless_row_number(name, pl.col(column)).alias(column) for column, name in names.items())
        rows = pl.DataFrame(
            {
                "key": self._keys(fields),
                "record": cells.select(record.hash()).to_series(),
            }
        )
        self._seen = pl.concat([self._seen, rows]).unique(maintain_order=True)
        numbered = self._seen.join(rows, on="key", how="semi", maintain_order="left").with_columns(
            pl.int_range(1, pl.len() + 1).over("key").cast(pl.String).alias(VARIANT)
        )
        return rows.join(numbered, on=rows.columns, how="left", maintain_order="left")[VARIANT]

    def _keys(self, fields: pl.DataFrame) -> pl.Series:
        """Equal wherever the postings' ids would be."""
        fields = tidied(fields, list(self.layout.fields), self.layout.missing)
        fields = self.layout.convert(fields) if self.layout.convert else fields
        fields = fields.select(name for name in IDENTIFYING if name in fields.columns)
        if "published_at" in fields.columns:
            schema = dict.fromkeys(("day_first", "month_first"), pl.Datetime("us"))
            fields = fields.drop("published_at").hstack(map_distinct(fields.select("published_at"), readings, schema))
        if self.layout.mapping and "remote_url" in fields.columns:
            fields = fields.with_columns(remote_url=untracked(pl.col("remote_url")))
        return fields.hash_rows()
