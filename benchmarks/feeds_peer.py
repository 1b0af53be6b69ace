"""The peer: dlt's REST source merges Greenhouse boards. python -m benchmarks.feeds_peer URL FOLDER BOARD..."""

import sys
from pathlib import Path

import dlt
from dlt.sources.rest_api import rest_api_source

if __name__ == "__main__":
    url, folder, boards = sys.argv[1], Path(sys.argv[2]), sys.argv[3:]
    folder.mkdir()
    endpoint = {"params": {"content": "true"}, "data_selector": "jobs", "paginator": "single_page"}
    # Nested values stay JSON, which is quicker than dlt's default of a child table for each.
    defaults = {"primary_key": "id", "write_disposition": "merge", "max_table_nesting": 0, "parallelized": True}
    resources = [
        {"name": board, "table_name": "jobs", "endpoint": {"path": f"v1/boards/{board}/jobs", **endpoint}}
        for board in boards
    ]
    source = rest_api_source({"client": {"base_url": url}, "resource_defaults": defaults, "resources": resources})
    destination = dlt.destinations.duckdb(str(folder / "peer.duckdb"))
    dlt.pipeline("boards", pipelines_dir=str(folder), destination=destination, dataset_name="jobs").run(source)
