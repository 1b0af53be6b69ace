"""Where the records are in a JSON document that no source knows: in an envelope, or in groups."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.records import DEEPEST_STEP, Record, is_list_of, plain_records, rows_in

# Last steps of a path: an object's lists or rows together, and a list whose records gain the values beside it.
EVERY_LIST, WITH_OUTER = "*", ".."
# A wider object is a record, and searching thousands of those for lists takes long.
_MOST_KEYS_OF_GROUP = 8
# An employer's own id, link and text are not those of its jobs.
_NOT_INHERITED = re.compile(r"(?i)(id|url|link|description)$")


def records_at(path: tuple[str, ...], document: Document) -> list[Any] | None:
    if path[-1:] == (WITH_OUTER,):
        return list(with_outer(document, path[:-1]))
    return next((records for found, records in record_lists(document) if found == path), None)


def with_outer(document: Document, path: tuple[str, ...]) -> Iterator[Any]:
    *steps, key = path
    pages = _objects([document.json])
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


def record_lists(document: Document) -> Iterator[tuple[tuple[str, ...], list[Any]]]:
    """Each list that could be a JSON document's records, with the path to it through any envelope."""
    if (records := plain_records(document)) is not None:
        yield (), records
        yield from _lists_in(document.json, ())


def _lists_in(envelope: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], list[Any]]]:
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
        yield from _lists_in(objects, (*path, key))


def _grouped(page: Record) -> list[Record] | None:
    """Lists of like records, such as one for each employer, town or page."""
    lists = {key: records for key, records in page.items() if is_list_of(dict, records)}
    keys = [set(records[0]) for records in lists.values()]
    if len(keys) < 2 or 2 * len(set.intersection(*keys)) <= max(map(len, keys)):
        return None
    return [{"group": key} | record for key, records in lists.items() for record in records]
