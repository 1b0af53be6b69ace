"""Time and memory of loading one year of filings as a workbook, padded with blank rows as the Labor Department's are.

python -m benchmarks.visas_workbook [ROWS]
"""

import sys
import tempfile
import zipfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import polars as pl
import xlsxwriter
from xlsxwriter.utility import xl_col_to_name

from benchmarks.harness import big_input, job_assets, print_timings

_SHEET, _STRINGS = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"
_NAMESPACE = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_LAST_ROW = 1_048_576


def _rows_as_xml(cells: pl.DataFrame, strings: pl.Enum, padding: int) -> Iterator[str]:
    def cell(position: int, name: str) -> pl.Expr:
        start, text = pl.format(f'<c r="{xl_col_to_name(position)}{{}}"', "row"), pl.col(name)
        index = text.cast(strings, strict=False).to_physical()
        return pl.coalesce(
            pl.format('{} t="s"><v>{}</v></c>', start, index), pl.format("{}><v>{}</v></c>", start, text), start + "/>"
        )

    blank = pl.DataFrame(schema=cells.schema).clear(padding)
    as_xml = pl.format('<row r="{}">{}</row>', "row", pl.concat_str(map(cell, range(cells.width), cells.columns)))
    for rows in pl.concat([cells, blank]).with_row_index("row", 1).iter_slices(20_000):
        yield rows.select(as_xml.str.join()).item()


def _write_workbook(source: Path, target: Path) -> None:
    """xlsxwriter would take minutes over the cells, so it only provides the parts around them."""
    cells = pl.read_csv(source, separator=";", has_header=False, infer_schema=False)
    texts = pl.concat(column.unique() for column in cells).unique().drop_nulls()
    texts = texts.filter(~texts.str.contains(r"^(0|[1-9]\d*)(\.\d+)?$"))
    escaped = texts.str.replace_many({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
    padding = min(cells.height, _LAST_ROW - cells.height)
    frame, draft = target.with_suffix(".frame"), target.with_suffix(".draft")
    with xlsxwriter.Workbook(frame) as workbook:
        workbook.add_worksheet().write_string(0, 0, "text")
    with zipfile.ZipFile(frame) as parts, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name in (name for name in parts.namelist() if name not in (_SHEET, _STRINGS)):
            archive.writestr(name, parts.read(name))
        archive.writestr(_STRINGS, f"<sst {_NAMESPACE}>{''.join(f'<si><t>{text}</t></si>' for text in escaped)}</sst>")
        with archive.open(_SHEET, "w", force_zip64=True) as sheet:
            sheet.write(f"<worksheet {_NAMESPACE}><sheetData>".encode())
            sheet.writelines(xml.encode() for xml in _rows_as_xml(cells, pl.Enum(texts), padding))
            sheet.write(b"</sheetData></worksheet>")
    frame.unlink()
    draft.rename(target)


def main(rows: int = 620_000) -> None:
    source = big_input("visas", rows)
    workbook = source.with_suffix(".xlsx")
    if not workbook.exists():
        # In another process, since a child's peak memory starts from its parent's.
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            pool.submit(_write_workbook, source, workbook).result()
    with tempfile.TemporaryDirectory() as home:
        print_timings({f"load a workbook of {rows:,} filings": job_assets(Path(home), "load", workbook)})


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
