"""The pages of saved searches. A user sees only their own."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import parse_qsl, urlencode

from fastapi import APIRouter, HTTPException, Request, Response

from job_assets.core.errors import JobAssetsError
from job_assets.serve.search.query import ORDER_AND_PAGE, Query, QueryError
from job_assets.serve.watches.channels import Channels
from job_assets.serve.watches.news import Look, look_for_news, start_watching
from job_assets.serve.watches.saved import LONGEST_NAME, Watch, new_watch, remove, watches_of
from job_assets.serve.web.forms import TheForm, go_to
from job_assets.serve.web.login import TheUser
from job_assets.serve.web.rendering import page
from job_assets.serve.web.searching import chosen_filters, providers_of, query_of
from job_assets.serve.web.site import Site, TheSite

router = APIRouter(prefix="/watches", include_in_schema=False)

_SHOWN = 50


def _require_current(site: Site) -> None:
    if not (site.is_current or site.is_empty):
        raise JobAssetsError("The pages are catching up with the warehouse. Try again in a moment.")


def _look(site: Site, watches: list[Watch]) -> Look:
    _require_current(site)
    return look_for_news(site.lake, site.searcher.index(), watches)


def _own(site: Site, user: str, watch_id: str) -> Watch:
    for watch in watches_of(site.lake, user):
        if watch.id == watch_id:
            return watch
    raise HTTPException(404, "You have no such saved search.")


def _in_words(site: Site, parameters: Iterable[tuple[str, str]]) -> list[str]:
    """As the search page names them."""
    query = Query.from_parameters(parameters)
    said = (
        query.q and f"“{query.q}”",
        *chosen_filters(site, query).values(),
        query.radius_km and f"Within {query.radius_km} km",
        {"all": "Also historical", "historical": "Historical"}.get(query.status),
    )
    return [each for each in said if each]


@router.get("")
def saved_searches(site: TheSite, user: TheUser) -> Response:
    watches = watches_of(site.lake, user)
    news = {each.watch.id: each for each in _look(site, watches).news} if site.is_current else {}
    described = {watch.id: _in_words(site, watch.parameters) for watch in watches}
    return page(site, "watches", watches=watches, described=described, news=news, channels=Channels.of(site.lake.home))


def _form(site: Site, query: Query, status: int = 200, **given: Any) -> Response:
    parameters = [pair for pair in query.parameters() if pair[0] not in ORDER_AND_PAGE]
    described = _in_words(site, parameters)
    suggested = ", ".join(each.strip("“”") for each in described)
    values = {"name": suggested[:LONGEST_NAME] or "All jobs", "email": "", "from_now": False, "problem": ""} | given
    values |= {"described": described, "search": urlencode(parameters), "longest_name": LONGEST_NAME}
    return page(site, "watch_form", status, query=query, has_mail=Channels.of(site.lake.home).has_mail, **values)


@router.get("/add")
def ask_for_a_name(site: TheSite, request: Request, user: TheUser) -> Response:
    return _form(site, query_of(request), email=user if "@" in user else "")


@router.post("")
def add(site: TheSite, user: TheUser, form: TheForm) -> Response:
    query = Query.from_parameters(parse_qsl(form.get("search", "")))
    name, email, is_from_now = form.get("name", ""), form.get("email", ""), "from_now" in form
    try:
        if is_from_now:
            _require_current(site)
        start_watching(site.lake, site.searcher.index(), new_watch(user, name, query, email), is_from_now)
    except JobAssetsError as error:
        status = 400 if isinstance(error, QueryError) else 503
        return _form(site, query, status, name=name, email=email, from_now=is_from_now, problem=str(error))
    return go_to("/watches")


@router.get("/{watch_id}")
def new_jobs(site: TheSite, user: TheUser, watch_id: str) -> Response:
    look = _look(site, [_own(site, user, watch_id)])
    news = look.news[0].first(_SHOWN)
    results = {"hits": list(look.hits(news)), "query": news.selection and news.selection.query}
    values: dict[str, Any] = {"names": look.index.names, "providers": providers_of(site), "round": look.round}
    return page(site, "watch", news=news, results=results, described=_in_words(site, news.watch.parameters), **values)


@router.post("/{watch_id}/seen")
def mark_as_seen(site: TheSite, user: TheUser, watch_id: str, form: TheForm) -> Response:
    look = _look(site, [_own(site, user, watch_id)])
    if form.get("round") != str(look.round):
        raise HTTPException(409, "The jobs have changed since that page was shown, so none was marked. Open it again.")
    look.mark(look.news if "all" in form else [look.news[0].first(_SHOWN)])
    look.finish()
    return go_to(f"/watches/{watch_id}")


@router.post("/{watch_id}/remove")
def remove_one(site: TheSite, user: TheUser, watch_id: str) -> Response:
    remove(site.lake, _own(site, user, watch_id).__eq__)
    return go_to("/watches")
