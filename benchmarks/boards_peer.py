"""The peer: dlt's REST source merges boards of several systems. python -m benchmarks.boards_peer URL FOLDER BOARDS"""

import json
import os
import sys
from pathlib import Path
from typing import Any

import dlt
from dlt.sources.rest_api import rest_api_resources

IN_FLIGHT = 8  # to each system, as ours
WORKDAY_PAGES = {"type": "offset", "limit": 20, "offset_body_path": "offset", "limit_body_path": "limit"}


def endpoints(source: str, board: str) -> tuple[dict[str, Any], dict[str, Any] | None, str]:
    """That of the list, that of a detail if the system needs them, and the key of what is merged."""
    if source == "workday":
        host, site = board.split("/")
        path, headers = f"wday/cxs/{host.partition('.')[0]}/{site}", {"X-Forwarded-Host": host}
        body = {"appliedFacets": {}, "searchText": ""}
        # Later pages give a total of 0, so the list ends at an empty page.
        rows = {"method": "POST", "json": body, "paginator": WORKDAY_PAGES | {"total_path": None}}
        return (
            {"path": f"{path}/jobs", "headers": headers, "data_selector": "jobPostings", **rows},
            {"path": path + "{resources.LIST.externalPath}", "headers": headers, "data_selector": "jobPostingInfo"},
            "jobReqId",
        )
    if source == "bamboohr":
        headers = {"X-Forwarded-Host": f"{board}.bamboohr.com"}
        return (
            {"path": "careers/list", "headers": headers, "data_selector": "result"},
            {"path": "careers/{resources.LIST.id}/detail", "headers": headers, "data_selector": "result.jobOpening"},
            "jobOpeningShareUrl",
        )
    if source == "rippling":
        path = f"platform/api/ats/v1/board/{board}/jobs"
        detail = {"path": path + "/{resources.LIST.uuid}", "data_selector": "$"}
        return {"path": path, "data_selector": "$"}, detail, "uuid"
    path, selector, key = {
        "greenhouse": (f"v1/boards/{board}/jobs", "jobs", "id"),
        "lever": (f"v0/postings/{board}", "$", "id"),
        "ashby": (f"posting-api/job-board/{board}", "jobs", "id"),
        "workable": (f"api/v1/widget/accounts/{board}", "jobs", "shortcode"),
    }[source]
    return {"path": path, "data_selector": selector}, None, key


@dlt.source
def boards(url: str, names: dict[str, list[str]]) -> Any:
    for source, its_boards in names.items():
        resources: list[Any] = []
        for number, board in enumerate(its_boards):
            rows, detail, key = endpoints(source, board)
            name, merged = f"{source}_{number}", {"table_name": source, "primary_key": key}
            resources.append({"name": name, "endpoint": rows, **({"selected": False} if detail else merged)})
            if detail:
                detail["path"] = detail["path"].replace("LIST", name)
                resources.append({"name": f"{name}_details", "endpoint": detail, **merged})
        # Nested values stay JSON, which is quicker than dlt's default of a child table for each.
        defaults: Any = {"write_disposition": "merge", "max_table_nesting": 0, "parallelized": True}
        client: Any = {"base_url": f"{url}/{source}/", "paginator": "single_page"}
        yield from rest_api_resources({"client": client, "resource_defaults": defaults, "resources": resources})


if __name__ == "__main__":
    url, folder, names = sys.argv[1], Path(sys.argv[2]), json.loads(sys.argv[3])
    folder.mkdir()
    os.environ["EXTRACT__WORKERS"] = os.environ["EXTRACT__MAX_PARALLEL_ITEMS"] = str(IN_FLIGHT * len(names))
    destination = dlt.destinations.duckdb(str(folder / "peer.duckdb"))
    pipeline = dlt.pipeline("boards", pipelines_dir=str(folder), destination=destination, dataset_name="jobs")
    pipeline.run(boards(url, names))
