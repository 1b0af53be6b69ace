"""The addresses that pages link to."""

import re
from typing import Any
from urllib.parse import quote, urlencode

import msgspec

from job_assets.serve.search.query import Query


def page_url(kind: str, key: str) -> str:
    """`kind` is jobs, companies or skills."""
    return f"/{kind}/{quote(key, safe=':')}"


def search_url(query: Query | None = None, path: str = "/", **changes: Any) -> str:
    """Of the first page, unless `changes` name another."""
    parameters = urlencode(msgspec.structs.replace(query or Query(), **{"page": 1, **changes}).parameters())
    return f"{path}?{parameters}" if parameters else path


def parameters_of(query: msgspec.Struct) -> list[tuple[str, str]]:
    """The fields that are not at their default, of a query of employers or filings."""
    return [(name, "true" if value is True else str(value)) for name, value in msgspec.to_builtins(query).items()]


def query_url(path: str, query: msgspec.Struct, **changes: Any) -> str:
    """Of the first page, unless `changes` name another."""
    parameters = parameters_of(msgspec.structs.replace(query, **{"page": 1, **changes}))
    return f"{path}?{urlencode(parameters)}".removesuffix("?")


def outside_url(url: str | None) -> str | None:
    """An address from a posting, if it is one that a browser only visits."""
    return url if url and re.match(r"(?i)https?://\S", url) else None
