"""Everyday commands, and loads of differently shaped inputs: python -m benchmarks.commands [ROWS]"""

import csv
import json
import re
import sys
import tempfile
import zipfile
from itertools import cycle, islice
from pathlib import Path

import xlsxwriter

from benchmarks.harness import SHARED, job_assets
from job_assets.cli.output import print_rows
from job_assets.operations.demo.world import write_csv

SMALL_FILES = 2000
_SENTENCE_END = re.compile(r"\. ")


def _unlike_any_other(text, number):
    """The parsers read a repeated sentence once, so none may repeat."""
    return _SENTENCE_END.sub(f" n{number}. ", text)


def english(rows):
    with (SHARED / "data/postings/linkedin-2024/postings_sample.csv").open(encoding="utf-8", newline="") as file:
        real = list(csv.DictReader(file))
    for n, row in enumerate(islice(cycle(real), rows)):
        varied = {"job_id": n, "company_name": f"{row['company_name']} {n // 2}", "title": f"{row['title']} {n % 97}"}
        yield row | varied | {"description": _unlike_any_other(row["description"], n)}


def html(rows):
    real = json.loads((SHARED / "data/feeds/ashby/ramp_board_compensation.json").read_bytes())["jobs"]
    for n, job in enumerate(islice(cycle(real), rows)):
        text = _unlike_any_other(job["descriptionHtml"], n)
        yield {"id": n, "title": job["title"], "location": job["location"], "description": text}


def nested(rows):
    real = [
        ad
        for path in sorted(SHARED.glob("data/postings/jobtech-api/*"))
        for ad in json.loads(path.read_bytes())["hits"]
    ]
    for n, ad in enumerate(islice(cycle(real), rows)):
        text = {"text": _unlike_any_other(ad["description"]["text"] or "", n)}
        yield (
            json.dumps(ad | {"original_id": str(n), "description": text, "timestamp": 1688161880099 + n * 1000}) + "\n"
        )


def inputs(folder, rows):
    write_csv(folder / "english.csv", english(rows))
    yield "English CSV, an employer for every two rows", rows, folder / "english.csv"
    with zipfile.ZipFile(folder / "english.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.write(folder / "english.csv", "english.csv")
    yield "the same, zipped", rows, folder / "english.zip"
    with xlsxwriter.Workbook(folder / "english.xlsx", {"strings_to_urls": False, "strings_to_formulas": False}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, next(english(1)))
        for number, row in enumerate(english(rows), 1):
            sheet.write_row(number, 0, row.values())
    yield "the same, xlsx", rows, folder / "english.xlsx"
    write_csv(folder / "html.csv", html(rows))
    yield "HTML descriptions", rows, folder / "html.csv"
    with (folder / "nested.jsonl").open("w") as file:
        file.writelines(nested(rows))
    yield "nested JobTech ads", rows, folder / "nested.jsonl"
    (folder / "small").mkdir()
    postings = english(SMALL_FILES * 5)
    for number in range(SMALL_FILES):
        write_csv(folder / "small" / f"part{number:05}.csv", islice(postings, 5))
    yield f"{SMALL_FILES:,} small files", SMALL_FILES * 5, folder / "small"
    write_csv(folder / "joined.csv", english(SMALL_FILES * 5))
    yield "the same, in one file", SMALL_FILES * 5, folder / "joined.csv"


def main(rows):
    results = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        demo = folder / "demo"
        write_csv(folder / "hundred.csv", english(100))
        for label, home, *arguments in (
            ("--help", demo, "--help"),
            ("demo", folder / "unused", "demo", "--home", demo),
            ("sql, on the demo", demo, "sql", "SELECT count(*) FROM job_vacancies"),
            ("report, on the demo", demo, "report", "top-skills"),
            ("search, on the demo", demo, "search", "data", "engineer"),
            ("status, on the demo", demo, "status"),
            ("load 100 rows, into a new home", folder / "new", "load", folder / "hundred.csv"),
            ("load 100 rows, into the demo", demo, "load", folder / "hundred.csv"),
        ):
            timing = job_assets(home, *arguments)
            results.append((label, None, round(timing.seconds, 2), timing.peak_mb))
        for number, (label, count, path) in enumerate(inputs(folder, rows)):
            megabytes = sum(each.stat().st_size for each in (path.iterdir() if path.is_dir() else [path])) >> 20
            timing = job_assets(folder / f"home{number}", "load", path)
            results.append((f"load {count:,} rows: {label}", megabytes, round(timing.seconds, 2), timing.peak_mb))
    print_rows(["", "input MB", "seconds", "peak MB"], results)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 50_000)
