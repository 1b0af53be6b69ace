import platformdirs
import polars as pl

from job_assets.parsers.place.gazetteer import towns_named
from job_assets.parsers.place.index import NameIndex


def test_an_index_is_compiled_once_and_read_alike_from_the_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda name: tmp_path / name)
    tables = [pl.DataFrame({"line": [f"key{number % 3000}\t{number}" for number in range(6000)]})]
    for index in NameIndex("numbers", tables.pop), NameIndex("numbers", tables.pop):
        assert all(
            sorted(int(number) for (number,) in index.rows(f"key{key}")) == [key, key + 3000] for key in range(3000)
        )
        assert list(index.rows("")) == list(index.rows("key")) == []


def test_finds_every_town_of_a_name():
    assert len(towns_named("springfield")) > 20
    assert towns_named("zzyville") == []
