"""dlt merges JobTech ads on their id, cleaning nothing: python -m benchmarks.dlt_peer arrow|dicts ADS FOLDER"""

import json
import sys
from pathlib import Path

import dlt


def as_dicts(path):
    with path.open() as file:
        while lines := file.readlines(16 << 20):
            yield list(map(json.loads, lines))


def as_arrow(path):
    import pyarrow.json

    yield from pyarrow.json.open_json(path, read_options=pyarrow.json.ReadOptions(block_size=32 << 20))


def merge(how, path, folder, destination, **options):
    rows = {"arrow": as_arrow, "dicts": as_dicts}[how](path)
    pipeline = dlt.pipeline("ads", pipelines_dir=str(folder), destination=destination, dataset_name="jobs")
    pipeline.run(rows, table_name="ads", write_disposition="merge", primary_key="PLATSNUMMER", **options)


if __name__ == "__main__":
    how, path, folder = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
    folder.mkdir()
    merge(how, path, folder, dlt.destinations.duckdb(str(folder / "peer.duckdb")))
