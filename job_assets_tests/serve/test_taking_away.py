import json
from pathlib import Path

import pandas as pd
import pytest

import job_assets
from job_assets.core.errors import JobAssetsError
from job_assets.core.model import tables
from job_assets_tests.warehouses import FIXTURES

NOTEBOOK = Path(__file__).parents[2] / "examples" / "market.ipynb"


@pytest.mark.parametrize(("file_format", "read"), [("parquet", pd.read_parquet), ("csv", pd.read_csv)])
def test_an_export_is_as_described_and_holds_nothing_private_or_barred(warehouse, file_format, read):
    own = warehouse.file("jobs.csv", "title,company,tags,recruiter's note\n=Baker,Acme Bread,python,a secret\n")
    assert warehouse.load(own, FIXTURES / "remotive", FIXTURES / "candidates") == []
    folder = warehouse.folder / "out"
    result = warehouse.run("export", folder, "--format", file_format)
    assert "postings of remotive, whose terms forbid" in result.stdout, result.output

    package = json.loads((folder / "datapackage.json").read_text())
    frames = {resource["name"]: read(folder / resource["path"]) for resource in package["resources"]}
    assert len(list(folder.iterdir())) == len(frames) + 1
    for resource in package["resources"]:
        frame = frames[resource["name"]]
        assert ([*frame], len(frame)) == ([field["name"] for field in resource["schema"]["fields"]], resource["rows"])
        assert not tables()[resource["name"]].private
        assert "remotive:" not in frame.to_csv() and "a secret" not in frame.to_csv()
    assert [*frames["openings"].title] == ["'=Baker" if file_format == "csv" else "=Baker"]
    assert [*frames["opening_skills"].tag] == ["python"]
    assert "not an empty folder" in warehouse.run("export", folder).stderr


def test_a_chart_in_python_has_the_rows_of_its_report(demo):
    chart = job_assets.chart("top_skills", country=["DE", "SE"], top=3)
    assert chart.rows == demo.report("top-skills", country="DE,SE", top=3)
    assert "Skills in demand" in chart._repr_html_()
    with pytest.raises(JobAssetsError, match="has no chart"):
        job_assets.chart("newest-jobs")


def test_the_example_notebook_runs(demo, monkeypatch):
    monkeypatch.chdir(demo.folder)
    names = {}
    for cell in json.loads(NOTEBOOK.read_text(encoding="utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert names["pay"].median_yearly_eur.notna().any()
    assert (demo.folder / "pay.html").stat().st_size
