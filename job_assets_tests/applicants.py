"""Fictional applications, in the forms that people save them in."""

import csv
import gzip
import io
import json
import zipfile

import xlsxwriter

ANN = "ann@mail.example"
HEADER = [
    *("First Name", "Last Name", "Email", "Application Date", "Country", "YOE", "Seniority", "Technology"),
    *("Code Challenge Score", "Technical Interview Score", "Notes"),
]


def application(last_name, email, day="2021-02-03", years="4", notes=""):
    return ["Åsa", last_name, email, day, "Sweden", years, "Lead", "DevOps", "8", "9", notes]


ROWS = [
    application("Before", "joann@mail.example"),
    application("Erasable", "Ann@Mail.Example", notes='Said "hello",\nand left'),
    application("Referred", "bo@mail.example", notes=f"Referred by {ANN}."),
    application("Erasable", ANN, years="99"),
    application("Rejected", "cy@mail.example", years="99"),
    application("After", "di@mail.example"),
]


def as_csv(rows=ROWS, delimiter=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([HEADER, *rows])
    return text.getvalue().encode(encoding)


def as_records(rows=ROWS):
    return [dict(zip(HEADER, row, strict=True)) for row in rows]


def as_workbook(rows=ROWS):
    """Excel makes links of addresses, and keeps them apart from the cells."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        for number, row in enumerate([["Applications"], HEADER, *rows]):
            sheet.write_row(number, 0, row)
        sheet.write_url(3, 2, f"mailto:{ANN}", string=rows[1][2])
    return file.getvalue()


def as_zip(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


FORMS = {
    "commas.csv": as_csv(),
    "windows.csv": as_csv(delimiter=";", encoding="cp1252"),
    "unicode.txt": as_csv(delimiter="\t", encoding="utf-16"),
    "marked.csv": as_csv(delimiter="|", encoding="utf-8-sig"),
    "array.json": json.dumps(as_records(), indent=2).encode(),
    "lines.jsonl": "\n".join(map(json.dumps, as_records())).encode(),
    "book.xlsx": as_workbook(),
    "packed.csv.gz": gzip.compress(as_csv(delimiter=";")),
    "archive.zip": as_zip({"a/people.csv": as_csv(delimiter="\t"), ".hidden.csv": as_csv(), "README.md": "Notes"}),
}
