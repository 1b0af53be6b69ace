"""The list of saved searches. It is in the lake, so that the web app and the digest may run on different machines."""

from collections.abc import Callable, Iterable
from datetime import date
from uuid import uuid4

import msgspec

from job_assets.core import clock
from job_assets.core.errors import JobAssetsError
from job_assets.ingest.erasure.addresses import the_address
from job_assets.serve.search.query import ORDER_AND_PAGE, Query, QueryError
from job_assets.storage.erasure_list import ErasureList
from job_assets.storage.lake import Lake

FOLDER = "watches"
# Held briefly, to change or to read the files in the folder. No sending happens under it.
FILES_LOCK = "watches"
LONGEST_NAME, MAX_FOR_A_USER = 100, 200
_KEY = f"{FOLDER}/searches.json"


class WatchError(QueryError):
    """A search cannot be saved or found as it was asked for."""


class Watch(msgspec.Struct, frozen=True):
    id: str
    user: str  # empty for whoever runs the commands
    name: str
    parameters: tuple[tuple[str, str], ...]  # as in the search page's address
    created_on: date
    email: str | None = None

    @property
    def query(self) -> Query:
        return Query.from_parameters(self.parameters)

    def names_someone(self, scrubbed: Callable[[str], str]) -> bool:
        texts = (self.user, self.name, self.email or "", *(value for _, value in self.parameters))
        return any(scrubbed(text) != text for text in texts)


class _Saved(msgspec.Struct):
    watches: list[Watch] = []


def all_watches(lake: Lake) -> list[Watch]:
    try:
        return (lake.read(_KEY, _Saved) or _Saved()).watches
    except msgspec.DecodeError as error:
        raise JobAssetsError(f"{lake.store.url}/{_KEY} is damaged. Restore a backup, or delete the file.") from error


def watches_of(lake: Lake, user: str, names: Iterable[str] = ()) -> list[Watch]:
    """All of the user's, if no name is given."""
    own = {watch.name.casefold(): watch for watch in all_watches(lake) if watch.user == user}
    wanted = {_tidy(name).casefold(): name for name in names}
    for key in wanted.keys() - own.keys():
        raise WatchError(f"No saved search is named {wanted[key]!r}. `job-assets watch list` shows them.")
    return [own[key] for key in wanted or sorted(own)]


def new_watch(user: str, name: str, query: Query, email: str | None = None) -> Watch:
    name = _tidy(name)
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise WatchError(f"Give the search a name of 1 to {LONGEST_NAME} printable characters.")
    try:
        address = the_address(email) if email and email.strip() else None
    except JobAssetsError as error:
        raise WatchError(str(error)) from error
    parameters = tuple(pair for pair in query.parameters() if pair[0] not in ORDER_AND_PAGE)
    return Watch(uuid4().hex, user, name, parameters, clock.now().date(), address)


def save(lake: Lake, *new: Watch) -> None:
    with lake.lock(FILES_LOCK):
        watches, erasures = all_watches(lake), ErasureList.read(lake.store)
        for watch in new:
            taken = [each.name.casefold() for each in watches if each.user == watch.user]
            if watch.name.casefold() in taken:
                raise WatchError(f"A saved search is named {watch.name!r} already. Remove it, or choose another name.")
            if watch.user and len(taken) >= MAX_FOR_A_USER:
                raise WatchError(f"A user can save {MAX_FOR_A_USER} searches. Remove one first.")
            if erasures.holds(watch.email or "") or erasures.holds(watch.user):
                raise WatchError("That address was erased at its owner's request, and cannot be stored again.")
            watches.append(watch)
        lake.write(_KEY, _Saved(watches))


def remove(lake: Lake, is_removed: Callable[[Watch], bool]) -> int:
    """Returns how many there were."""
    with lake.lock(FILES_LOCK):
        watches = all_watches(lake)
        kept = [watch for watch in watches if not is_removed(watch)]
        if kept != watches:
            lake.write(_KEY, _Saved(kept))
        return len(watches) - len(kept)


def _tidy(name: str) -> str:
    return " ".join(name.split())
