"""Where the records are in a JSON document that no source knows: in an envelope, or in groups."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from job_assets.ingest.reading.document import Document, Format
from job_assets.ingest.reading.records import DEEPEST_STEP, Record, is_list_of, line_batches, plain_records, rows_in

# Last steps of a path: an object's lists or rows together, and a list whose records gain the values beside it.
EVERY_LIST, WITH_OUTER = "*", ".."
# A wider object is a record, and searching thousands of those for lists takes long.
_MOST_KEYS_OF_GROUP = 8
# An employer's own id, link and text are not those of its jobs.
_NOT_INHERITED = re.compile(r"(?i)(id|url|link|description)$")


def start_of(document: Document) -> Any:
    """A JSON document whole. The first lines of JSON Lines are like a list, in which each may be a page."""
    return next(line_batches(document), []) if document.format is Format.JSON_LINES else document.json


def records_at(path: tuple[str, ...], document: Document) -> list[Any] | None:
    return records_in(start_of(document), path) if path else plain_records(document)


def records_in(envelope: Any, path: tuple[str, ...]) -> list[Any] | None:
    if path[-1] == WITH_OUTER:
        return list(_with_outer(envelope, path[:-1]))
    return next((records for found, records in lists_in(envelope) if found == path), None)


def _with_outer(envelope: Any, path: tuple[str, ...]) -> Iterator[Any]:
    *steps, key = path
    pages = _objects([envelope])
    for step in steps:
        pages = _objects([page.get(step) for page in pages])
    for page in pages:
        beside = {".".join((*steps[-1:], name)): value for name, value in page.items() if not isinstance(value, list)}
        outer = {name: value for name, value in beside.items() if not _NOT_INHERITED.search(name)}
        for record in page[key] if isinstance(page.get(key), list) else ():
            yield outer | record if isinstance(record, dict) else record


def _objects(values: list[Any]) -> list[Record]:
    items = (item for value in values for item in (value if isinstance(value, list) else [value]))
    return [item for item in items if isinstance(item, dict)]


def lists_in(envelope: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], list[Any]]]:
    """Each list inside that could be the records, with the path to it."""
    if len(path) >= DEEPEST_STEP:
        return
    # Pages of replies may have been saved in one list.
    pages = _objects([envelope])
    if len(pages) == 1 and (grouped := (path and rows_in(pages[0])) or _grouped(pages[0])):
        yield (*path, EVERY_LIST), grouped
    found: dict[str, list[Any]] = defaultdict(list)
    for page in pages:
        for key, value in page.items():
            if isinstance(value, dict | list):
                found[key].append(value)
    for key, values in found.items():
        items = [item for value in values if isinstance(value, list) for item in value]
        objects = [value for value in values if isinstance(value, dict)]
        if (first := next((item for item in items if isinstance(item, dict)), None)) is not None:
            yield (*path, key), items
            objects += items if len(first) <= _MOST_KEYS_OF_GROUP else ()
        yield from lists_in(objects, (*path, key))


def _grouped(page: Record) -> list[Record] | None:
    """Lists of like records, such as one for each employer, town or page."""
    lists = {key: records for key, records in page.items() if is_list_of(dict, records)}
    keys = [set(records[0]) for records in lists.values()]
    if len(keys) < 2 or 2 * len(set.intersection(*keys)) <= max(map(len, keys)):
        return None
    return [{"group": key} | record for key, records in lists.items() for record in records]
