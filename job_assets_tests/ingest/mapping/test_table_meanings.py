"""Tables in the manner of real exports, each of which shows one way to name, split or nest a value."""

import json
from datetime import date

import pytest

from job_assets.ingest.mapping.names import names_of
from job_assets.parsers.vocabulary import BUILT_IN

HH = {
    "id": "93",
    "name": "Водитель",
    "area": {"id": "88", "name": "Казань"},
    "salary": {"from": 60000, "to": None, "currency": "RUR"},
    "employer": {"id": "6", "name": "Лютик"},
}
HH_VALUES = {"title": "Водитель", "company_name": "Лютик", "country_code": "RU", "salary": 60_000, "salary_text": None}
JOBS = ("Barista", "Welder", "Paralegal", "Cook")
POSTINGS = {
    "an envelope of nested records": (json.dumps({"found": 1, "items": [HH]}), HH_VALUES | {"currency_code": "RUB"}),
    "nested values as pandas prints them": (
        ";".join(HH) + "\n" + ";".join(map(str, HH.values())),
        HH_VALUES | {"salary_max": None},
    ),
    "a posting that lists similar ones": (
        json.dumps([{"title": "Baker", "company": "Teapot", "city": "Reno", "more": [{"title": "Cook"}]}]),
        {"title": "Baker", "company_name": "Teapot"},
    ),
    "split places and pay": (
        "job_title,job_city,job_state,job_min_salary,job_max_salary,job_salary_currency,job_salary_period\n"
        "Baker,Paris,TX,40,55,USD,HOUR\n",
        {"location": "Paris, TX", "salary": 40, "salary_max": 55, "currency_code": "USD", "salary_frequency": "hourly"},
    ),
    "a country that settles a town": ("Role,City,Country\nBaker,London,Canada\n", {"country_code": "CA"}),
    "a country beside an unknown place": ("Role,Place,Country\nBaker,Qwxville,DE\n", {"country_code": "DE"}),
    "a street that is no country": ("Business Title,Work Location\nBaker,1 Quay St. N Y\n", {"country_code": "US"}),
    "units in the name": (
        "Title,Company,Annual Salary (EUR k)\nBaker,Teapot,52.5\n",
        {"salary": 52_500, "currency_code": "EUR", "salary_frequency": "yearly"},
    ),
    "hourly pay beside yearly": (
        "job_title,salary_year_avg,salary_hour_avg\nBaker,,45.5\nCook,98000,\n",
        {"salary": 45.5, "salary_frequency": "hourly"},
    ),
    "a summary figure beside the text": (
        "Title,SalaryRaw,SalaryNormalized\nBaker,7.50 per hour,14400\n",
        {"salary": 7.5, "salary_frequency": "hourly"},
    ),
    "amounts cut from the text": ("title,salary,min_salary,max_salary\nBaker,$53K-$91K,53,91\n", {"salary": 53_000}),
    "amounts with signs": (
        'title,Pay From,Pay To\nBaker,£30k,"£35,000"\n',
        {"salary_max": 35_000, "currency_code": "GBP"},
    ),
    "a job type that is a workplace": ("job_title,job_type\nBaker,Hybrid\n", {"workplace": "hybrid"}),
    "a rating in the name": ("Role,Company\nBaker,Teapot4.1873  Reviews\n", {"company_name": "Teapot"}),
    "a profile that is no employer": (
        "title,company_profile,location\nBaker,We bake for all of Reno.,Reno\n",
        {"company_name": None},
    ),
    "an age that is no date": (
        "title,company,posted\nBaker,Teapot,3 days ago\n",
        {"published_on": None, "published_text": "3 days ago"},
    ),
    "Chinese": (
        "岗位名称,企业名称,城市,最低薪资,工作性质,发布日期\n产品经理,茶壶,成都,8000,兼职,2023年5月6日\n",
        {"country_code": "CN", "salary": 8000, "employment_type": "part_time", "published_on": date(2023, 5, 6)},
    ),
    "values alone": (
        "Firm,Wat,Waar\nTeapot,Data Engineer,Utrecht\nKettle,Night Nurse,Leiden\n",
        {"title": "Data Engineer", "location": "Utrecht"},
    ),
    "a layout's three names in a foreign table": (
        json.dumps(
            [
                {
                    "id": 1,
                    "title": "Baker",
                    "jobUrl": "https://a.example/1",
                    "companyName": "Teapot",
                    "pay": 5e4,
                    "place": "Reno",
                }
            ]
        ),
        {"source": "custom", "company_name": "Teapot", "salary": 50_000},
    ),
    "a layout with one more column": (
        "Jobs,Companies,Locations,Rating,Summary,Salary\nBaker,Teapot,Reno,4.1,Bake.,$20 an hour\n",
        {"source": "indeed", "salary": 20},
    ),
    "numbered columns": (
        "Field1,Field2,Field3,Field4\n"
        + "".join(f"{title},Teapot {day} Inc,Utrecht,2024-03-1{day}\n" for day, title in enumerate(JOBS)),
        {"title": "Barista", "company_name": "Teapot 0 Inc", "published_on": date(2024, 3, 10)},
    ),
    "a scraper's names": (
        "job-link,job-link-href,css-1x\nWelder,https://a.example/1,$20 an hour\nCook,https://a.example/2,$21 an hour\n",
        {"title": "Welder", "remote_url": "https://a.example/1", "salary": 20},
    ),
    "a revenue that is no pay": (
        "title,company,xq\nBaker,Teapot,$5 to $10 million\nCook,Kettle,$1 to $2 billion\n",
        {"salary_text": None},
    ),
    "one's own applications": (
        "Company,Role,Status,Touched,Link,Contact Name,Email,Date Applied,Cover letter?\n"
        + "".join(
            f"Teapot,{title},Sent,2024-03-1{day},https://a.example/{day},Ada,ada@example.org,2024-03-20,Yes\n"
            for day, title in enumerate(JOBS)
        ),
        {"title": "Barista", "published_on": None},
    ),
    "Russian endings and a currency in the name": (
        'Профессия,Название организации,"Размер зарплаты, руб."\nПовар,Лютик,60000\n',
        {"title": "Повар", "company_name": "Лютик", "salary": 60_000, "currency_code": "RUB"},
    ),
    "a search term beside the titles": (
        "job,profile,company\n" + "".join(f"Intern,{title},Teapot\n" for title in (*JOBS, "Nurse")),
        {"title": "Barista"},
    ),
    "an unknown compound": ("Titel,Firma,Zielgehalt\nKoch,Kanne,41000\n", {"salary": 41_000}),
    "a range in lakhs": (
        "Designation,Company,Package (LPA)\nBaker,Teapot,4.5 - 7\n",
        {"salary": 450_000, "salary_max": 700_000, "currency_code": "INR", "salary_frequency": "yearly"},
    ),
    "a survey's questions": (
        "Job title,What is your annual salary? (In the currency named below.),How old are you?\nBaker,41000,30\n",
        {"salary": 41_000, "open_until": None},
    ),
    "printed objects, each with several values": (
        "title;hiringOrganization;jobLocation;baseSalary\nBaker;{'name': \"Tom's\", 'logo': nan};"
        "{'address': {'addressLocality': 'Paris', 'addressRegion': 'TX'}};"
        "[{'value': {'minValue': 20, 'maxValue': 25, 'unitText': 'HOUR'}}]\n",
        {"company_name": "Tom's", "location": "Paris, TX", "salary_max": 25, "salary_frequency": "hourly"},
    ),
    "printed lists and bytes": (
        "title;company;location;url\n['Baker'];b'Caf\\xc3\\xa9';['Reno' 'Boise'];['https://a.example/1']\n",
        {"title": "Baker", "company_name": "Café", "location": "Reno; Boise", "remote_url": "https://a.example/1"},
    ),
    "brackets that are only text": ("title,company\n['Night'] Baker [m],Teapot\n", {"title": "['Night'] Baker [m]"}),
    "a list of unlike things": (
        json.dumps(
            [{"title": "Baker", "facts": [{"type": "salary", "label": "$20"}, {"type": "city", "label": "Reno"}]}]
        ),
        {"salary": 20, "location": "Reno"},
    ),
    "JSON as columns and rows": (
        json.dumps({"columns": ["title", "company"], "index": [0], "data": [["Baker", "Teapot"]]}),
        {"title": "Baker", "company_name": "Teapot"},
    ),
    "JSON as a list for each column": (
        json.dumps({"title": ["Baker", "Cook"], "company": ["Teapot", "Kettle"]}),
        {"title": "Baker", "company_name": "Teapot"},
    ),
    "JSON keyed by id": (
        json.dumps({f"j{7 * n}": {"title": title, "company": "Teapot"} for n, title in enumerate(JOBS)}),
        {"title": "Barista", "id": "custom:j0"},
    ),
    "links, labels and badges around the values": (
        "Role;Company;Location;Apply;Posted\n"
        "newBaker - job post;**[Teapot](https://t.example)**;Location: Reno;<a href='https://a.example/1'>Go</a>;"
        "Date posted: 8 mars 2024\n",
        {"title": "Baker", "company_name": "Teapot", "location": "Reno", "remote_url": "https://a.example/1"}
        | {"published_on": date(2024, 3, 8)},
    ),
    "bare ratings after many names": ("Role,Company\nBaker,Teapot3.9\nCook,Kettle 4.1\n", {"company_name": "Teapot"}),
    "one name that ends like a rating": (
        "Role,Company\nBaker,Web 3.0\nCook,Kettle\nWelder,Teapot\n",
        {"company_name": "Web 3.0"},
    ),
    "misspelt and merged names": (
        "Job Tittle,Compnay,location_x,Salry\nBaker,Teapot,Reno,41000\n",
        {"title": "Baker", "company_name": "Teapot", "location": "Reno", "salary": 41_000},
    ),
    "a header in an unknown language": (
        "Tehtävä;Työnantaja;Sijainti\nData Engineer;Teapot Ltd;Tampere\nNight Nurse;Kettle Ltd;Oulu\n",
        {"title": "Data Engineer", "company_name": "Teapot Ltd", "country_code": "FI"},
    ),
    "a derived title beside the title": ("normalized_title,job_title,company\nChef,Baker,Teapot\n", {"title": "Baker"}),
    "the employer's seat beside the job's place": (
        "Title,Location,Company City,Company Country\nBaker,Nevada,Berlin,Germany\n",
        {"location": "Nevada", "country_code": "US"},
    ),
    "a name that repeats the title": (
        "name,position.name,company,city\nData Analyst,Data Analyst,Teapot,Reno\n",
        {"title": "Data Analyst"},
    ),
    "only the top of a range": ("title,min_pay,max_pay\nBaker,,$70k\n", {"salary": None, "salary_max": 70_000}),
    "numbered ends of a range": ("title,salary/0,salary/1\nBaker,41000,52000\n", {"salary_max": 52_000}),
    "a grade beside the sum": ("title,salary,actual_salary\nTutor,MPS,£30k - £35k\n", {"salary": 30_000}),
    "tens of thousands in the name": ("职位,最低薪资(万/月)\n会计,1.5\n", {"salary": 15_000}),
    "a currency by its name": ("title,salary,currency\nBaker,4000,Egyptian Pound\n", {"currency_code": "EGP"}),
    "digits grouped in lakhs": ('title,payrate\nBaker,"2,50,000 - 4,00,000 P.A"\n', {"currency_code": "INR"}),
    "JSON as rows under their names": (
        json.dumps({"range": "A1:B3", "values": [["Role", "Employer"], ["Baker", "Teapot"], ["Cook"]]}),
        {"title": "Baker", "company_name": "Teapot"},
    ),
    "JSON as rows whose columns are described apart": (
        json.dumps({"meta": {"view": {"columns": [{"name": "Role"}, {"name": "Firm"}]}}, "data": [["Baker", "Urn"]]}),
        {"title": "Baker", "company_name": "Urn"},
    ),
    "JSON as rows inside an envelope": (
        json.dumps({"result": {"fields": [{"id": "Role"}, {"id": "Firm"}], "records": [["Baker", "Urn"]]}}),
        {"title": "Baker", "company_name": "Urn"},
    ),
    "a posting that lists its positions": (
        json.dumps({"search": [{"title": "Baker", "company": "Urn", "positions": [{"title": "Nights"}]}]}),
        {"title": "Baker"},
    ),
    "another country's dollar sign in the name": ("Vaga;Salário (R$)\nAnalista;8.500\n", {"currency_code": "BRL"}),
    "a name in the plural": ("title,company,workModes\nBaker,Teapot,Hybrid\nCook,Urn,?\n", {"workplace": "hybrid"}),
    "working hours under any name": (
        "title,company,contract,FT/PT\nBaker,Teapot,Permanent,PT\n",
        {"employment_type": "part_time"},
    ),
    "remoteness in a word": ("title,company,remote\nBaker,Teapot,partial\nCook,Urn,no\n", {"workplace": "hybrid"}),
    "a link after its label": (
        "title,company,link\nBaker,Teapot,Apply (https://a.example/1)\n",
        {"remote_url": "https://a.example/1"},
    ),
    "a link without its scheme": (
        "title,company,link\nBaker,Urn,//a.example/1\n",
        {"remote_url": "https://a.example/1"},
    ),
    "one employer and compact days under unknown names": (
        "jobName,custName,appearDate\nBaker,Teapot Ltd,20240312\nCook,Teapot Ltd,20240313\n",
        {"company_name": "Teapot Ltd", "published_on": date(2024, 3, 12)},
    ),
    "a department that employs": (
        "title,dept,city\nClerk,Ministry of Tea,Leeds\n",
        {"company_name": "Ministry of Tea"},
    ),
    "columns that pandas numbered": (
        ",0,1,2,3\n"
        + "".join(
            f"{n},{title},{firm},https://a.example/{n},You work with the {firm} team on every day of the week but one\n"
            for n, (title, firm) in enumerate([("Welder", "Teapot"), ("Cook", "Kettle")])
        ),
        {"title": "Welder", "company_name": "Teapot"}
        | {"description": "You work with the Teapot team on every day of the week but one"},
    ),
    "a header of two rows": (
        "Vacancies,,,\nEmployer,Post,Salary,\n,,Min,Max\nTeapot,Fitter,18000,22000\n",
        {"title": "Fitter", "salary": 18_000, "salary_max": 22_000},
    ),
    "a subject beside the position": (
        "Subject,Position,School\nMusic,Teacher,Urn\nArt,Aide,Pot\n",
        {"title": "Teacher"},
    ),
    "state codes after the town": ("Role,City,ST\nBaker,Paris,TX\n", {"country_code": "US"}),
    "a period under a name of pay": ("Role,Min Salary,Salary Paid\nBaker,900,Weekly\n", {"salary_frequency": "weekly"}),
    "values in their types": (
        json.dumps({"Items": [{"title": {"S": "Baker"}, "company": {"S": "Urn"}, "salary": {"N": "52000"}}]}),
        {"company_name": "Urn", "salary": 52_000},
    ),
    "a status that is no filing's": (
        "job_title,employer_name,status,soc_code\nBaker,Teapot,open,51-3011\n",
        {"source": "custom", "company_name": "Teapot"},
    ),
}


@pytest.mark.parametrize("how", POSTINGS)
def test_the_first_postings_values(warehouse, how):
    content, expected = POSTINGS[how]
    assert warehouse.load(warehouse.file("jobs", content)) == []
    assert warehouse.records(f"SELECT {', '.join(expected)} FROM job_vacancies WHERE record_number = 1") == [expected]


@pytest.mark.parametrize(
    "content",
    [
        "EMPLOYER,JOB TITLE,BASE SALARY,LOCATION,SUBMIT DATE,CASE STATUS\n"
        'TEAPOT,BAKER,"65,000","RENO, NV",11/20/2015,CERTIFIED',
        "CASE_STATUS,EMPLOYER_NAME,SOC_NAME,PREVAILING_WAGE,YEAR,WORKSITE\n"
        'CERTIFIED,TEAPOT,BAKERS,65000,2016,"RENO, NEVADA"',
        "STATUS,COMPANY,PAID_WAGE_PER_YEAR,PAID_WAGE_SUBMITTED_UNIT,LOCATION,SUBMITTED_YEAR,DECISION_YEAR\n"
        'CERTIFIED,TEAPOT,65000,hour,"RENO, NV",2015,2016',
        "EMPLOYER_NAME,JOB_TITLE,WAGE_RATE_OF_PAY,WORKSITE_CITY,WORKSITE_STATE,CASE_SUBMITTED\n"
        "TEAPOT,BAKER,65000 - N/A,RENO,NV,2016-03-01",
    ],
)
def test_an_extract_of_filings_keeps_its_worksite_wage_and_year(warehouse, content):
    assert warehouse.load(warehouse.file("extract.csv", content)) == []
    columns = "worksite_city, worksite_state, coalesce(wage_yearly_usd, prevailing_wage_yearly_usd), fiscal_year"
    assert warehouse.rows(f"SELECT {columns} FROM visa_filings") == [("RENO", "NV", 65_000, 2016)]
    assert warehouse.value("SELECT partition_key FROM loads") == "2016"


@pytest.mark.parametrize(
    "name",
    ["minSalary", "MINSALARY", "salary/from", "pay.min", "Mindestgehalt", "Зарплата от", "最低薪资", "Salário mínimo"],
)
def test_a_name_means_the_same_however_it_is_written(name):
    assert names_of(BUILT_IN).meanings(name)[0].field == "salary"
    assert names_of(BUILT_IN).read(name).concepts == {"pay", "low"}


def test_pay_without_a_figure_is_kept_as_text_and_warned_of(warehouse):
    result = warehouse.run("load", warehouse.file("jobs.csv", "Role,Pay\nBaker,41000\nCook,lots\n"))
    assert "record 2: lots" in result.stderr
    assert warehouse.rows("SELECT salary, salary_text FROM job_vacancies WHERE title = 'Cook'") == [(None, "lots")]


def test_filings_without_a_status_load_and_do_not_count_as_certified(warehouse):
    content = 'Employer,Job Title,Prevailing Wage,Worksite,Year\nTeapot,Baker,65000,"Reno, NV",2016\n'
    assert warehouse.load(warehouse.file("extract.csv", content)) == []
    assert warehouse.rows("SELECT status, worksite_state, fiscal_year FROM visa_filings") == [("unknown", "NV", 2016)]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("Employee,Position,Hire Date,Salary\nAda Lee,Baker,2020-01-02,50000\n", "table of people"),
        (
            "Student,Employer,Job Title,Salary\nAda Lee,Teapot,Baker,50000\nBo Quill,Kettle,Cook,40000\n",
            "table of people",
        ),
        ("firm,job_title,location,pros,cons\nTeapot,Baker,Reno,Warm,Early\n", "nothing shows that they are of jobs"),
    ],
)
def test_staff_and_reviews_of_employers_are_no_postings(warehouse, content, reason):
    (refusal,) = warehouse.load(warehouse.file("table.csv", content))
    assert reason in refusal
