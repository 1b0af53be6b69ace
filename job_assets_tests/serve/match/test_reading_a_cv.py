import io
from datetime import date
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from job_assets.parsers.vocabulary import BUILT_IN
from job_assets.serve.match.cv import MAX_CHARACTERS, MAX_PAGES, CvError, text_of
from job_assets.serve.match.reading import profile_of

LINES = ["Sjuksköterska på Trollvård", "Läkemedel och omvårdnad för äldre människor"]


def read(text):
    return profile_of(text, BUILT_IN, date(2026, 6, 1))


def saved(save):
    content = io.BytesIO()
    save(content)
    return content.getvalue()


def pdf(lines, pages=1, password=None):
    def names(**values):
        return DictionaryObject(
            {NameObject(f"/{k}"): NameObject(v) if isinstance(v, str) else v for k, v in values.items()}
        )

    writer, stream = PdfWriter(), DecodedStreamObject()
    stream.set_data(f"BT /F 12 Tf 14 TL 72 700 Td {' '.join(f'({line}) Tj T*' for line in lines)} ET".encode("cp1252"))
    font = names(Type="/Font", Subtype="/Type1", BaseFont="/Helvetica", Encoding="/WinAnsiEncoding")
    for _ in range(pages):
        page = writer.add_blank_page(600, 800)
        page[NameObject("/Resources")] = names(Font=names(F=font))
        page.replace_contents(stream)
    if password is not None:
        writer.encrypt(password, "owner")
    return saved(writer.write)


def word_file():
    document = docx.Document()
    document.sections[0].header.add_paragraph(LINES[0])
    document.add_table(1, 1).cell(0, 0).text = LINES[1]
    return saved(document.save)


def zipped(name, content):
    def save(file):
        with ZipFile(file, "w", ZIP_DEFLATED) as archive:
            archive.writestr(name, content)

    return saved(save)


FORMATS = {
    "pdf": lambda: pdf(LINES),
    "pdf that only forbids editing": lambda: pdf(LINES, password=""),
    "docx": word_file,
    **{name: lambda name=name: "\r\n".join(LINES).encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "cp1252")},
}
REFUSED = {
    "has a password": lambda: pdf(LINES, password="secret"),
    "If it is a scan": lambda: pdf([]),
    "more than 40 pages": lambda: pdf([], MAX_PAGES + 1),
    "damaged": lambda: word_file()[:900],
    "cannot be read": lambda: zipped("content.xml", "<text/>"),
    "larger than": lambda: zipped("word/document.xml", " " * 30_000_000),
    "old Word file": lambda: b"\xd0\xcf\x11\xe0" + bytes(100),
    "longer than": lambda: b"word " * MAX_CHARACTERS,
}


@pytest.mark.parametrize("name", FORMATS)
def test_each_format_gives_the_same_lines(name):
    assert [line for line in text_of(FORMATS[name]()).split("\n") if line] == LINES


@pytest.mark.parametrize("words", REFUSED)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(words):
    with pytest.raises(CvError, match=words):
        text_of(REFUSED[words]())


@pytest.mark.parametrize(
    "text",
    [
        "Experience\nData Engineer | Quokka Bank | Jun 2022 – Present\nWelder | Gnome Tools | Jun 2020 – Jun 2022",
        "WORK HISTORY\nBolt Brothers\nWelder\n06/2020 to 06/2022\nQuokka Bank\nData Engineer\n06/2022 to date",
        "Casey Miller\nDenver, CO\nEmployment:\nsince 2022: Data Engineer at Quokka\n2020-06 - 2022-06 Welder at Gnome",
        "S K I L L S\nGo\nW O R K  H I S T O R Y\nData Engineer, Jun '22 – now\nWelder, Jun '20 – Jun '22",
        "Berufserfahrung\n06.2022 – heute Data Engineer bei Quokka\n06.2020 – 06.2022 Welder bei Gnome GmbH",
        "Lebenslauf\nAnna Schäfer\nBerufliche Erfahrung\n01.06.2022 – heute Data Engineer\nJuni 2020 – 06/2022 Welder",
        "Key Skills & Tools\nGo\nProfessional Background\nData Engineer 6/15/2022 - Present\nWelder 2020-22",
        "Experience\nData Engineer, June 15, 2022 – Present\nWelder, 1 Jun 2020 – 14 Jun 2022",
    ],
)
def test_jobs_are_read_latest_first_in_any_layout_and_studies_are_not_work(text):
    profile = read(f"{text}\nEducation\nMSc Physics, 2010 - 2016")
    assert [role.title for role in profile.roles] == ["Data Engineer", "Welder"]
    assert (profile.years, profile.degree) == (6, "master")


def test_a_table_of_jobs_is_read_by_its_rows():
    document = docx.Document()
    table = document.add_table(0, 3)
    for row in (("Employment details", "", ""), ("Jun 2022", "Present", "Welder"), ("Jun 2016", "Jun 2022", "Cook")):
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    profile = read(text_of(saved(document.save)))
    assert ([role.title for role in profile.roles], profile.years) == (["Welder", "Cook"], 10)


def test_titles_that_a_pdf_gives_apart_from_their_dates_are_found():
    profile = read("SKILLS\nPriya Raman\nEXPERIENCE\n2022 – now\nQuokka Bank\nPython\nSQL\nData Engineer\nFor the cook")
    assert [role.title for role in profile.roles] == ["Data Engineer"]


@pytest.mark.parametrize(
    ("start", "title", "years"),
    [
        ("Sam Ortiz\nGraduate seeking a position as a data analyst.", "data analyst", 0),
        ("Sam Ortiz\nLooking for a junior web developer role.", "junior web developer", 0),
        (
            "Education\nBSc, 2023 – 2027\nInternships\nSoftware Engineer Intern, Summer 2025",
            "Software Engineer Intern",
            0,
        ),
        ("Sam Ortiz\nGraduate seeking a position as a store manager.", "store manager", 7),
        ("Sam Ortiz\nData Analyst", "Data Analyst", 7),
    ],
)
def test_a_newcomers_years_in_another_trade_do_not_count(start, title, years):
    profile = read(f"{start}\nExperience\nCashier, 2019 - present")
    assert ([role.title for role in profile.roles], profile.years) == ([title, "Cashier"], years)


def test_a_german_cvs_school_years_are_no_work_and_its_diplom_is_a_degree():
    profile = read("Koch, 2020 - 2024\nSchulbildung und Studium\n2008 - 2014 Diplom-Informatiker\n1998 - 2007 Abitur")
    assert (profile.years, profile.degree) == (4, "master")


@pytest.mark.parametrize(
    ("title", "skill", "is_shown"),
    [
        ("Data Scientist", "data science", True),
        ("Accountant", "accounting", True),
        ("Account Manager", "accounting", False),
    ],
)
def test_a_title_shows_its_trade_as_a_skill(title, skill, is_shown):
    assert (skill in read(f"{title}, 2020 - 2024").skills) == is_shown


def test_jobs_held_at_once_count_once():
    assert read("Cook, 2020 - 2024\nWaiter, 2022 - 2025").years == 5


def test_skills_include_listed_words_and_what_they_imply_but_not_languages():
    profile = read("Senior Developer\nI go to meetups.\nSkills: Rust, k8s, Django\nLanguages: German")
    assert {"rust", "kubernetes", "django", "python"} <= profile.skills
    assert not {"go", "german"} & profile.skills
    assert (profile.seniority, profile.languages) == ("senior", {"de"})


@settings(max_examples=25, deadline=None)
@given(
    st.lists(st.sampled_from(["\n", "Skills:", "Experience", " 2020 - ", "99/1999", "Cook"]) | st.text()).map("".join)
)
def test_any_text_can_be_read(text):
    assert (read(text).years or 0) >= 0


@pytest.mark.parametrize(
    ("heading", "occupation"),
    [
        ("Senior Manager, Software Engineering | Teapot", "11-3021"),
        ("Director, Human Resources | Teapot", "11-3121"),
        ("Teapot Inc, Manager - Finance", "11-3031"),
        ("SDE II, Teapot", "15-1252"),
        ("CNA | Teapot", "31-1131"),
        ("Customer Service | Teapot", "43-4051"),
    ],
)
def test_a_job_is_read_as_people_head_it(heading, occupation):
    profile = read(f"Pip Quill\n\nExperience\n{heading} | 01/19 - 06/24\n- Did the work well.")
    assert ([role.occupation_code for role in profile.roles], profile.years) == ([occupation], 5)
