from job_assets.warehouse.marts import occupations

FILINGS = """CASE_NUMBER,CASE_STATUS,DECISION_DATE,SOC_TITLE,EMPLOYER_NAME,WORKSITE_CITY,WORKSITE_STATE,PREVAILING_WAGE
I-200-1,Certified,2020-01-16,"Software Developers, Applications",Ladder Business Corporation,New York,NY,150000
I-200-2,Certified,2020-01-16,Operations Research Analysts,Spring Business Corporation,Reno,NV,90000
I-200-3,Certified,2020-01-16,Sock Matchers,Fernwick U.s. Llp,Reno,NV,90000
I-200-4,Certified,2020-01-16,Actuaries,Ibm Corporation,Reno,NV,90000
I-200-5,Certified,2020-01-16,Actuaries,International Business Machines Corporation,Reno,NV,90000
I-200-6,Certified,2020-01-16,Actuaries,Quillsoft Inc,Reno,NV,90000
I-200-7,Certified,2020-01-16,Actuaries,Ibm Corporation,Reno,NV,90000
"""
HEADER = "id,title,company,location\n"
JOBS = "a,Data Scientist,Ladder,New York\nb,Cook,Spring,Tulsa\nc,Cook,QUILLSOFT,Tulsa\n"


def test_an_employer_is_named_as_most_of_its_postings_name_it(warehouse):
    warehouse.load(
        warehouse.file("jobs.csv", HEADER + "a,Cook,Teapot,Oslo\nb,Nurse,Teapot,Oslo\nc,Pilot,Teapot AB,Oslo\n")
    )
    assert warehouse.rows("SELECT name FROM companies") == [("Teapot",)]


def test_postings_and_filings_together(warehouse, monkeypatch):
    warehouse.load(warehouse.file("jobs.csv", HEADER + JOBS), warehouse.file("lca.csv", FILINGS))

    matches = "SELECT company_id, is_doubtful, has_sponsored FROM employer_matches"
    assert warehouse.rows(f"{matches} LEFT JOIN company_sponsorship USING (company_id) ORDER BY 1") == [
        ("ladder", False, True),
        ("quillsoft", False, True),
        ("spring", True, None),
    ]
    names = warehouse.rows("SELECT name FROM companies WHERE id SIMILAR TO '(fern|i|quill).*' ORDER BY id")
    assert names == [("Fernwick U.S. LLP",), ("IBM Corporation",), ("QUILLSOFT",)]
    filed = warehouse.rows("SELECT occupation_code, current_occupation_code FROM visa_filings ORDER BY id LIMIT 3")
    assert filed == [("15-1132", "15-1252"), ("15-2031", "15-2031"), (None, None)]

    codes = "SELECT list(occupation_code ORDER BY vacancy_id) FROM vacancy_occupations"
    assert warehouse.value(codes) == ["15-2051", "35-2014", "35-2014"]
    classified, classify = [], occupations.occupation_columns
    monkeypatch.setattr(
        occupations, "occupation_columns", lambda new, *rest: classified.extend(new["title"]) or classify(new, *rest)
    )
    warehouse.load(warehouse.file("more.csv", HEADER + "c,Dentist,Quillsoft,Tulsa\nd,Cook,Spring,Reno\n"))
    assert warehouse.value(codes) == ["15-2051", "35-2014", "29-1021", "35-2014"]
    assert sorted(classified) == ["Cook", "Dentist"]


def test_a_posting_keeps_its_employers_spelling_unless_that_was_recased(warehouse):
    warehouse.load(warehouse.file("jobs.csv", "title,company\nCook,Teapot Freight Llc\nBaker,Brx Bakery\n"))
    assert warehouse.rows("SELECT name FROM companies ORDER BY 1") == [("Brx Bakery",), ("Teapot Freight LLC",)]
