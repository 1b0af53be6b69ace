import polars as pl
import pytest

from job_assets.ingest.reading.printed import opened


def columns_of(*cells):
    return {path: values.to_list() for path, values in opened(pl.Series(cells, dtype=pl.String)).items()}


def test_objects_and_plain_cells_may_share_a_column():
    assert columns_of("{'city': 'Oslo', 'geo': {1: None}}", "Reno", None, '["a", "b"]') == {
        "": [None, "Reno", None, "a; b"],
        "city": ["Oslo", None, None, None],
        "geo.1": [None] * 4,
    }


@pytest.mark.parametrize(
    "cell",
    ["['a', ...]", "{'a': open('x')}", "{'\\ud83d': 1}", "{'a':" * 3000 + "1" + "}" * 3000],
    ids=["cut short", "code", "half an emoji", "deep"],
)
def test_a_cell_that_is_no_plain_value_stays_as_it_is(cell):
    assert columns_of(cell) == {"": [cell]}
