import json


def test_each_skill_is_required_or_preferred(warehouse):
    description = "Requirements:\n- JavaScript\nNice to have:\n- Java"
    warehouse.load(warehouse.file("jobs.csv", f'title,company,description\nBaker,Acme,"{description}"\n'))
    assert warehouse.rows("SELECT tag, requirement FROM vacancy_tags ORDER BY tag") == [
        ("java", "preferred"),
        ("javascript", "required"),
    ]


def test_a_whole_description_replaces_a_boards_guessed_tags(warehouse):
    job = {"title": "Baker", "candidate_required_location": "Worldwide", "tags": ["php"]}
    jobs = [job | {"id": number, "description": "You will write SQL. " * number} for number in (1, 60)]
    warehouse.load(warehouse.file("jobs.json", json.dumps({"jobs": jobs})))
    assert warehouse.rows("SELECT tags FROM job_vacancies ORDER BY id") == [("php,sql",), ("sql",)]
