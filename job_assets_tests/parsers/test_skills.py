import json

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from job_assets.parsers.parts.parts import parts_of
from job_assets.parsers.skills import skills
from job_assets.parsers.skills.terms import RULES, term_key
from job_assets.parsers.vocabulary import BUILT_IN, Vocabularies

COLUMNS = dict.fromkeys(("title", "description", "tags", "company_name"), pl.String)


def columns(frame, vocabularies=BUILT_IN):
    return skills.tag_columns(frame, parts_of(frame["description"]), vocabularies)


def tagged(title=None, description=None, tags=None, vocabularies=BUILT_IN, company=None, column="tags"):
    frame = pl.DataFrame([(title, description, tags, company)], COLUMNS, orient="row")
    return columns(frame, vocabularies)[column].item()


def overridden(*rows):
    return Vocabularies({"skills": pl.DataFrame(list(rows))})


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Golang, Postgres and k8s", ["go", "postgresql", "kubernetes"]),
        ("C#/.NET, C++17 and Python3", ["c#", ".net", "c++", "python"]),
        ("SQL Server, not JavaScript", ["sql server", "javascript"]),
        ("Machine-Learning and REST APIs", ["machine learning", "rest"]),
        ("Pythonutvecklare med B-körkort • ÄLDREOMSORG", ["python", "driving licence", "elderly care"]),
        ("SAP-Kenntnisse und Englischkenntnisse", ["sap", "english"]),
        ("Experience with Go", ["go"]),
        ("R or Python", ["r", "python"]),
        ("python, react and go", ["python", "react", "go"]),
        ("Chef, Puppet", ["chef", "puppet"]),
        ("Advanced Excel", ["excel"]),
        ("Rust is a plus", ["rust"]),
        ("A degree in Finance or Marketing", ["finance", "marketing"]),
        ("You have experience in fintech", ["fintech"]),
        ("Use Python and go the extra mile", ["python"]),
        ("React quickly to Linux incidents", ["linux"]),
        ("Solid Java experience", ["java"]),
        ("Vi söker en Chef med Linux", ["linux"]),
        ("SQL AND THE REST OF THE TEAM", ["sql"]),
        ("(b) Java (c) SQL", ["java", "sql"]),
        ("Excel in a scalable, excellent Javanese canvas shop", []),
        ("Our R&D raised a Series C in Spring 2025", []),
        ("Net pay is at https://example.com/index.php", []),
        ("Acme is a logistics company", []),
        ("You sit with the backend engineers", []),
        ("Build pipelines.", []),
        ("Acme believes in continuous improvement for all of its many plants and offices", []),
        ("You will lead continuous improvement across the many plants", ["continuous improvement"]),
        ("You have a background in continuous improvement across many plants", ["continuous improvement"]),
        ("You will look after the whole of our backend, which runs on Django", ["back-end development", "django"]),
        ("You will build data pipelines for the whole group", ["data pipelines"]),
        ("The ability to reason about distributed systems", ["distributed systems"]),
        ("Acme is changing logistics", []),
        ("The platform brings machine learning to farms", []),
        ("Our deep expertise in machine learning sets us apart", []),
        ("We are looking for experience in machine learning", ["machine learning"]),
        ("You report to the Head of Data Science", []),
        ("Partner with Legal, Procurement and Data Science to improve SQL reports", ["sql"]),
        ("You will build tools and design systems that last", []),
        ("Experience with build tools and design systems", ["build automation", "design systems"]),
        ("A good understanding of security best practices", ["cybersecurity"]),
        ("Pay •net of fees, 🚀net profit and •.NET", [".net"]),
        ("Experience with containers in production", ["containers"]),
        ("Run the AWS cloud", ["aws"]),
        ("Acme is a German company with free English classes", []),
        ("Fluent German is a must", ["german"]),
        ("Python, Frobnix, Kafka", ["python", "frobnix", "kafka"]),
        ("Python, Kafka and ZorkDB", ["python", "kafka", "zorkdb"]),
        ("Python, Communication, Kafka and more", ["python", "kafka"]),
        ("✅Python 🚀Kafka、Rust", ["python", "kafka", "rust"]),
        ("Knowledge of ICH and GCP guidelines", []),
        ("Key Words: Linux, Python", []),
        ("Give 5 ML of the fluid", []),
        ("You need an LLM in tax law", []),
        ("Experience with LLM agents", ["large language models"]),
        ("You will work at 4 Python Avenue", []),
        ("Write to java@example.org or see https://example.org/jobs?with=docker", []),
        ("You know SQL, and no Java experience is needed", ["sql"]),
        ("No previous experience with Haskell or Elixir is required", []),
        ("Experience with Kotlin is not required.", []),
        ("Experience with Kotlin is not required but helps", ["kotlin"]),
        ("You don't need any experience with Docker", []),
        ("Job Segment: Database, SQL", []),
        ("Experience with Linux (not including Android)", ["linux"]),
        ("Knowledge of PCB and asbestos surveys", []),
        ("Experience with PCB layout", ["pcb design"]),
        ("You will serve customers like Shopify and Datadog", []),
        ("Please send your CV as MS Word", []),
        ("We offer dental insurance, paid time off and home care for your parents", []),
        ("Acme is a leading bank founded in 1900, and its apps are built with Kotlin", ["kotlin"]),
        ("You will share plans with Sales, Procurement, and Legal", []),
        ("Dockerを使ったC#の開発", ["docker", "c#"]),
        ("Experience with testsPythonDockerGood manners", ["python", "docker"]),
        ("Experience with CRMs", ["crm"]),
        ("Experience with RapidMiner", ["rapidminer"]),
        ("Experience with office software such as Zorkly or Frobnix", ["zorkly", "frobnix"]),
        ("You must have an active ZQRT certification", ["zqrt"]),
    ],
)
def test_mentions_are_read_in_context(line, expected):
    assert [skill["tag"] for skill in skills.explain(line)["skills"]] == expected


def test_explain_quotes_the_whole_phrase():
    assert skills.explain("Åtta år. Build CI/CD pipelines in k8s") == {
        "skills": [{"tag": "ci/cd", "text": "CI/CD pipelines"}, {"tag": "kubernetes", "text": "k8s"}]
    }


def test_a_phrase_takes_its_modifier_but_no_word_of_its_neighbour():
    line = "A degree in physics, modern web frameworks and DevOps software architecture"
    texts = [skill["text"] for skill in skills.explain(line)["skills"]]
    assert texts == ["degree in physics", "modern web frameworks", "DevOps", "software architecture"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Java 17, Python 3.12 and PHP 5+ years", ["Java 17", "Python 3.12", "PHP"]),
        ("BSc/MSc in Computer Science", ["BSc/MSc in Computer Science"]),
        ("Knowledge of marine biology", ["marine biology"]),
        ("Knowledge of advanced biology", ["biology"]),
        ("Experience with GraphQL APIs", ["GraphQL APIs", "GraphQL APIs"]),
        ("java database", ["java", "database"]),
    ],
)
def test_a_phrase_ends_where_the_skill_does(line, expected):
    assert [skill["text"] for skill in skills.explain(line)["skills"]] == expected


def test_a_user_switches_off_an_unlisted_name():
    mine = overridden({"name": "Frobnix", "category": "off"})
    assert tagged(description="Python, Frobnix, Kafka", vocabularies=mine) == "kafka,python"


def test_the_shared_cases(shared):
    for line in (shared / "cases" / "skills.jsonl").read_text().splitlines():
        case = json.loads(line)
        assert skills.explain(case["input"]) == case["expect"]


@pytest.mark.parametrize(
    ("company", "title", "description", "expected"),
    [
        ("Figma", "Recruiter, Figma", "You will help Figma grow.", None),
        ("Figma", "Designer", "You have experience with Figma.", "figma"),
        ("Acme", "Clerk", "You will draw in Figma.", "figma"),
        ("Java Freight Inc.", "Clerk", "You will answer the phones at Java Freight.", None),
        ("Java Freight Inc.", "Java Developer", None, "java"),
        ("Acme Logistics", "Clerk", "Join Acme Logistics and file papers.", None),
        ("Acme Logistics", "Logistics Clerk", None, "logistics"),
    ],
)
def test_an_employers_name_is_a_skill_only_where_it_is_asked_for(company, title, description, expected):
    assert tagged(title, description, company=company) == expected


def test_prose_counts_where_it_tells_of_the_work_and_not_of_the_product():
    description = (
        "About the role\nYou will join the team behind our platform for customers in logistics and e-commerce.\n"
        "Responsibilities\n- Build and maintain data pipelines\n- Perform code reviews\n"
        "Requirements\n- Experience with Python, SQL and ETL"
    )
    assert tagged("Developer", description) == "code review,data pipelines,etl,python,sql"


def test_prose_is_judged_alike_in_any_batch():
    duties = ["Build data pipelines.", "Our customers love data pipelines and logistics.", "Prepare journal entries."]
    descriptions = [f"Responsibilities\n- {first}\n- {second}" for first in duties for second in duties]
    frame = pl.DataFrame({"title": None, "description": descriptions, "tags": None, "company_name": None}, COLUMNS)
    assert columns(frame)["tags"].to_list() == [tagged(description=description) for description in descriptions]


@pytest.mark.parametrize(
    ("description", "preferred"),
    [
        ("Requirements\n- Python\n\nNice to have\n- Docker\n- Python", "docker"),
        ("Responsibilities\n- Run Docker\n\nNice to have\n- Docker", "docker"),
        ("Experience with Python is required, and Docker is a plus.", "docker"),
        ("Experience with SQL, preferably PostgreSQL.", "postgresql"),
        ("Experience with SQL (Oracle preferred).", "oracle"),
        ("Erfahrung mit Docker ist von Vorteil.", "docker"),
        ("You will write Python.", None),
    ],
)
def test_a_skill_is_preferred_unless_something_requires_it(description, preferred):
    assert tagged(description=description, column="preferred_tags") == preferred


def test_a_user_gives_a_term_another_sense():
    mine = Vocabularies({"skill_senses": pl.DataFrame({"term": "Python", "unless_near": "feed|terrarium"})})
    assert tagged(description="You feed the python. You know SQL.", vocabularies=mine) == "sql"


def test_a_title_names_its_own_topic():
    assert tagged(title="DevOps Engineer") == "devops"
    assert tagged(title="Sales Manager") == "sales"
    assert tagged(title="Chef") is None


def test_title_text_and_tags_are_merged():
    assert tagged("Go Developer", "We use Postgres.", "golang; React.js") == "go,postgresql,react"


@pytest.mark.parametrize("height", [0, 2])
def test_empty_input_keeps_its_height(height):
    frame = pl.DataFrame({column: [None] * height for column in COLUMNS})
    for result in (columns(frame)["tags"], skills.vocabulary_tags(frame["tags"])):
        assert (result.dtype, result.to_list()) == (pl.String, [None] * height)


def test_rows_keep_their_own_tags_across_slices_and_shared_sentences(monkeypatch):
    monkeypatch.setattr(skills, "_SLICE_BYTES", 10)
    descriptions = ["We use Docker. Know Java", None, "We use Docker. Know Scala", "Nothing"]
    frame = pl.DataFrame({"title": None, "description": descriptions, "tags": None, "company_name": None}, COLUMNS)
    assert columns(frame)["tags"].to_list() == ["docker,java", None, "docker,scala", None]


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        ("Bash/Shell (all shells);HTML/CSS;Amazon Web Services (AWS)", "aws,bash,css,html,shell scripting"),
        ("ruby-on-rails-3|go|r", "go,r,ruby on rails"),
        ("Java Developer, Frobnicator", "frobnicator,java"),
        ("SEE BELOW", None),
        ("Full Time, Contract W2, Manager", None),
        ("Telecommuting not available|Travel not required", None),
        ("or-go.-ruby-and", None),
        ("Acme, Inc, wants someone who can go far and has used Oracle and Linux for a while", "linux,oracle"),
    ],
)
def test_source_tags_are_folded(tags, expected):
    assert skills.vocabulary_tags(pl.Series([tags])).item() == expected


def test_a_user_adds_a_skill_and_an_alias():
    mine = overridden({"name": "Frobnicator", "aliases": "frob|frobs"}, {"name": "Go", "aliases": "gopher"})
    assert tagged(description="frob, gopher. Go away", vocabularies=mine) == "frobnicator,go"
    assert tagged(description="Go away", vocabularies=mine) is None
    assert skills.categories(mine).filter(tag="frobnicator").row(0) == ("frobnicator", "Frobnicator", "other")


def test_a_user_merges_one_skill_into_another():
    mine = overridden({"name": "Angular", "aliases": "AngularJS"})
    assert tagged(description="Angular.js", vocabularies=mine) == "angular"
    assert "angularjs" not in skills.categories(mine)["tag"]


def test_a_user_switches_off_a_skill_an_alias_and_a_phrase():
    mine = overridden(*({"name": name, "category": "off"} for name in ("PostgreSQL", "k8s", "Java Street")))
    assert tagged(None, "Postgres, k8s, Docker on Java Street", "postgres,k8s", mine) == "docker"
    assert skills.aliases(mine)["kubernetes"] == "kubernetes"
    assert "postgres" not in skills.aliases(mine)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"name": "a,b"}, "name with , ; or |: 'a,b'"),
        ({"aliases": "orphan"}, "without a name: 'orphan'"),
        ({"name": "x" * 65}, "over 64 bytes"),
    ],
)
def test_a_faulty_override_is_refused(row, message):
    with pytest.raises(ValueError, match=r"skills\.csv") as refusal:
        skills.categories(overridden(row))
    assert message in str(refusal.value)


def test_the_vocabulary_is_large_and_gives_no_term_two_meanings():
    assert skills.categories().height >= 2200
    terms = BUILT_IN.rows("skills").select("name", term=pl.concat_str("name", *RULES, separator="|", ignore_nulls=True))
    owners = terms.with_columns(pl.col("term").str.split("|")).explode("term").group_by(term_key(pl.col("term")))
    assert owners.agg(pl.col("name").n_unique()).filter(pl.col("name") > 1).is_empty()


def test_every_spelling_folds_to_its_tag():
    aliases = skills.aliases()
    assert skills.vocabulary_tags(pl.Series(list(aliases))).to_list() == list(aliases.values())


WORDS = st.sampled_from(
    ["Go", "C", "Java", "cloud", "Excel", "körkort", " ", ", ", ". ", "\n", "•", "net", " 3", "é", "😀", "İ"]
)


@given(st.lists(WORDS | st.text(max_size=3), max_size=60).map("".join))
def test_mentions_point_into_the_line_and_agree_with_the_bulk_path(line):
    mentions = skills.mentions([line])
    assert [line[start:end] for start, end in mentions.select("start", "end").rows()] == mentions["text"].to_list()
    assert tagged(description=line) == (",".join(sorted(set(mentions["tag"]))) or None)


def test_each_posting_of_a_large_batch_keeps_its_own_skill():
    names = ["Python", "Kubernetes", "Terraform"] * 4_000
    rows = [(f"{name} Guru {number}", None, None, None) for number, name in enumerate(names)]
    assert columns(pl.DataFrame(rows, COLUMNS, orient="row"))["tags"].to_list() == [name.lower() for name in names]
