"""The page that matches a CV. The CV comes with each request, and is gone when that is answered."""

from collections.abc import AsyncGenerator
from typing import Any

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData, UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser

from job_assets.serve.match import cv
from job_assets.serve.match.matcher import match
from job_assets.serve.search.query import Query, QueryError
from job_assets.serve.web.rendering import page
from job_assets.serve.web.searching import chosen_filters, providers_of, query_of
from job_assets.serve.web.site import Site, TheSite

router = APIRouter(include_in_schema=False)

_MAX_BODY_BYTES = cv.MAX_BYTES + 1_000_000  # with the pasted text and the filters


class _InMemory(MultiPartParser):
    """Starlette's own moves an upload of more than a megabyte to a temporary file."""

    spool_max_size = _MAX_BODY_BYTES + 1


@router.get("/match")
def empty_form(site: TheSite, request: Request) -> Response:
    return _page(site, 200, query_of(request), "")


@router.post("/match")
async def matched(site: TheSite, request: Request) -> Response:
    try:
        form = await _form(request)
    except cv.CvError as error:
        return _page(site, 400, Query(), "", error=str(error))
    upload = form.get("file")
    content = await upload.read() if isinstance(upload, UploadFile) and upload.filename else None
    return await run_in_threadpool(_answer, site, form, content)


async def _form(request: Request) -> FormData:
    async def limited() -> AsyncGenerator[bytes, None]:
        size = 0
        async for chunk in request.stream():
            if (size := size + len(chunk)) > _MAX_BODY_BYTES:
                raise cv.too_large()
            yield chunk

    try:
        return await _InMemory(request.headers, limited(), max_files=1, max_part_size=_MAX_BODY_BYTES).parse()
    except (MultiPartException, KeyError, ValueError):
        raise cv.CvError("Send the CV as multipart/form-data, in the field `file` or `text`.") from None


def _answer(site: Site, form: FormData, content: bytes | None) -> Response:
    fields = [(name, value) for name, value in form.multi_items() if isinstance(value, str)]
    query, text = Query(), dict(fields).get("text", "")
    try:
        query = Query.from_parameters(fields)
        if content is None and not text.strip():
            raise cv.CvError("Choose a file, or paste the text of your CV.")
        text = cv.checked(text) if content is None else cv.text_of(content)
        found = match(site.searcher.index(), text, query, with_facets=True)
    except QueryError as error:
        return _page(site, 400, query, text, error=str(error))
    return _page(site, 200, found.results.query, text, found=found, chosen=chosen_filters(site, found.results.query))


def _page(site: Site, status: int, query: Query, text: str, **values: Any) -> Response:
    """The text goes back into the form, so that a browser without scripts can send it again with other filters."""
    values = {"found": None, "error": None, "names": site.searcher.index().names, **values}
    response = page(site, "match", status, query=query, text=text, providers=providers_of(site), **values)
    response.headers["Cache-Control"] = "no-store"
    return response
