"""Turns a template into a page, and rows into a download."""

import codecs
import inspect
import re
from collections.abc import Iterator
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from itertools import chain
from pathlib import Path
from typing import Any

import jinja2
from fastapi.responses import HTMLResponse, StreamingResponse

from job_assets.core.versions import fingerprint
from job_assets.serve.search.filters import DEGREES
from job_assets.serve.web import addresses, filing_words, wording
from job_assets.serve.web.site import Site

STATIC = Path(__file__).with_name("static")
PLOTLY = Path(str(files("plotly") / "package_data" / "plotly.min.js"))


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    for module in (wording, filing_words):
        templates.filters |= dict(inspect.getmembers(module, inspect.isfunction))
    templates.filters["parameters"] = addresses.parameters_of
    templates.globals |= {
        "degrees": DEGREES,
        "page_url": addresses.page_url,
        "search_url": addresses.search_url,
        "query_url": addresses.query_url,
        "outside_url": addresses.outside_url,
        "cell": wording.cell,
        # Unless the page has elements with these ids, Plotly adds styles for tiled maps, which the policy refuses.
        "plotly_style_ids": re.findall(r'getElementById\("([0-9a-f]{64})"\)', PLOTLY.read_text(encoding="utf-8")),
        # In the addresses of static files, so that a browser fetches them again after an upgrade.
        "release": fingerprint(version("plotly"), [path.read_bytes() for path in sorted(STATIC.iterdir())]),
    }
    return templates


def compile_templates() -> None:
    for name in _templates().list_templates():
        _templates().get_template(name)


def rendered(template: str, **values: Any) -> str:
    return _templates().get_template(f"{template}.html").render(**values)


def page(site: Site, template: str, status: int = 200, **values: Any) -> HTMLResponse:
    html = rendered(template, site=site, **values)
    return HTMLResponse(html, status, {"Cache-Control": "no-cache"})


def csv_download(name: str, chunks: Iterator[bytes]) -> StreamingResponse:
    """With a byte order mark, without which Excel misreads accents."""
    first = next(chunks)  # before the answer begins, so that a mistake still gets its page
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return StreamingResponse(chain([codecs.BOM_UTF8 + first], chunks), headers=headers, media_type="text/csv")
