from job_assets.core.model import tables
from job_assets.storage.raw import read_inputs, remove_input
from job_assets.warehouse.marts import openings
from job_assets.warehouse.snapshot import Snapshot

HEADER = "id,title,company,location,description\n"
OPENINGS = "SELECT list(vacancy_id[8:] ORDER BY vacancy_id) FROM vacancy_openings GROUP BY opening_id ORDER BY ALL"


def test_only_employers_whose_postings_changed_are_grouped_again(warehouse, monkeypatch):
    grouped, group_openings = [], openings.group_openings

    def recording(postings, *arguments):
        grouped.extend(postings["id"].str.strip_prefix("custom:"))
        return group_openings(postings, *arguments)

    def regrouped():
        grouped.clear()
        return ["".join(ids) for (ids,) in warehouse.rows(OPENINGS)], "".join(sorted(grouped))

    monkeypatch.setattr(openings, "group_openings", recording)
    monkeypatch.setattr(openings, "POSTINGS_AT_ONCE", 2)
    rows = "a,Baker,Teapot,Oslo,\nb,Baker,Teapot,Oslo,\nc,Cook,Kettle,Oslo,\nd,Cook,Kettle,Oslo,\ne,Cook,,Oslo,\n"
    warehouse.load(warehouse.file("first.csv", HEADER + rows))
    assert regrouped() == (["ab", "cd", "e"], "abcde")

    warehouse.load(warehouse.file("moved.csv", HEADER + "d,Cook,Kettle,Bergen,\nf,Cook,Kettle,Bergen,\n"))
    assert regrouped() == (["ab", "c", "df", "e"], "cdf")

    warehouse.load(warehouse.file("edited/first.csv", HEADER + "a,Baker,Teapot,Oslo,\nb,Baker,Samovar,Oslo,\n"))
    assert regrouped() == (["a", "b", "c", "df", "e"], "ab")

    remove_input(warehouse.lake, next(raw for raw in read_inputs(warehouse.lake) if raw.file == "moved.csv"))
    warehouse.catch_up()
    assert regrouped() == (["a", "b", "cd", "e"], "cd")

    warehouse.file("home/overrides/title_spellings.csv", "written,meaning\nchef,cook\n")
    assert regrouped() == (["a", "b", "cd", "e"], "abcde")


def test_agencies_are_grouped_again_together(warehouse):
    duties = " ".join(f"You will see to duty number {number} every week." for number in range(20))
    first = f"a,Welder,Kettle Recruitment,Leeds,{duties}\nb,Welder,Teapot Works,Leeds,{duties}\n"
    warehouse.load(warehouse.file("first.csv", HEADER + first))
    assert warehouse.rows(OPENINGS) == [(["a"],), (["b"],)]

    copy = f"c,Welder,Samovar,United Kingdom,Our client is hiring. {duties}\n"
    warehouse.load(warehouse.file("copy.csv", HEADER + copy))
    assert warehouse.rows(OPENINGS) == [(["a", "c"],), (["b"],)]


def test_openings_that_are_merged_in_passes_are_the_same(warehouse, monkeypatch):
    rows = (f"{n},Baker,Teapot {n // 2 if n < 20 else n},Oslo,\n" for n in range(25))
    warehouse.load(warehouse.file("jobs.csv", HEADER + "".join(rows)))
    at_once = warehouse.rows("FROM openings ORDER BY id")
    scripts = tables()["openings"].scripts
    monkeypatch.setitem(scripts, "passes", scripts["passes"].replace("200000", "8").replace("400000", "22"))
    assert warehouse.rows("FROM openings ORDER BY id") == at_once
    assert (len(at_once), len(Snapshot(warehouse.lake).state(tables()["openings"]).files)) == (15, 5)
