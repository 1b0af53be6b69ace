"""Which feeds are on, as the settings file says."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

import msgspec

from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home
from job_assets.core.logins import without_login
from job_assets.ingest.declaration import Source
from job_assets.ingest.feeds.declaration import HOST, Feed, Settings
from job_assets.ingest.registry import sources
from job_assets.ingest.settings_file import edited, extended, table_in

_LOOPBACK = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True)
class Subscription:
    """A feed with its settings."""

    source: Source
    feed: Feed
    settings: Settings

    @property
    def name(self) -> str:
        return self.source.name

    @cached_property
    def boards(self) -> list[str | None]:
        return [*dict.fromkeys(self.settings.boards)] or [*self.feed.own_boards]

    @property
    def has_many_sites(self) -> bool:
        return bool(self.feed.boards and self.feed.boards.are_sites)

    @property
    def own_urls(self) -> list[str]:
        """The addresses that the user or the source gave outright. No other may lead to a private host."""
        base_url = self.settings.base_url or self.feed.base_url or ""
        return [base_url, *(self.settings.boards if self.has_many_sites else ())]

    def boards_named(self, texts: Sequence[str]) -> list[str]:
        """Those of its boards that the user names, in any letter case or by an address."""
        known = {board.lower(): board for board in self.boards if board}
        wanted = _spelled(self.feed, texts)
        if unknown := [board for board in wanted if board.lower() not in known]:
            advice = f"`job-assets feeds {self.name}` lists its boards."
            raise JobAssetsError(f"{self.name} has no board {unknown[0]!r}. {advice}")
        return [known[board.lower()] for board in wanted]

    def own_url_of(self, board: str) -> str | None:
        return self.feed.board_url(board) if self.feed.board_url else None

    def base_url_of(self, board: str) -> str:
        return (self.settings.base_url or self.own_url_of(board) or self.feed.base_url or "").rstrip("/")


def feed_named(name: str) -> tuple[Source, Feed]:
    feeds = {source.name: (source, source.feed) for source in sources().values() if source.feed}
    if name not in feeds:
        raise JobAssetsError(f"There is no feed {name!r}. The feeds are: {', '.join(feeds)}.")
    return feeds[name]


def board_at(address: str) -> tuple[str, str]:
    """The feed and the board that a careers or job address is on, or else that of career pages.

    Only the address is looked at.
    """
    systems = {name: each.feed.boards for name, each in sources().items() if each.feed and each.feed.boards}
    for name, boards in systems.items():
        if board := boards.in_address(address):
            return name, board
    for name, boards in systems.items():
        if boards.own_host_paths and re.match(rf"(https?://)?{HOST}(?:{boards.own_host_paths})([?#]|$)", address):
            return name, boards.named_by(address)
    url = address if "://" in address else f"https://{address}"
    for name, boards in systems.items():
        if boards.domains and re.match(rf"(?i)https?://([\w-]+\.)*({boards.domains})([/?#:]|$)", url):
            raise JobAssetsError(
                f"The address is on {name}, but does not show its board. BOARD is {boards.meaning}, "
                f"as in: job-assets add {name} {boards.example}"
            )
    return next(name for name, boards in systems.items() if boards.are_sites), url


def _spelled(feed: Feed, boards: Iterable[str]) -> list[str]:
    return [feed.boards.named_by(board) if feed.boards else board for board in boards]


def subscriptions(home: Home) -> dict[str, Subscription]:
    """The feeds that are on."""
    try:
        found = [_subscription(name, table) for name, table in home.section("feeds", dict[str, Any]).items()]
    except JobAssetsError as error:
        raise JobAssetsError(f"{error} (In {home.settings_file}.)") from error
    return {each.name: each for each in found if each.settings.enabled}


def is_on(home: Home, name: str) -> bool:
    """Even if its settings are wrong, since `add` may be about to mend them."""
    table = home.section("feeds", dict[str, dict[str, Any]]).get(name)
    return table is not None and table.get("enabled") is not False


def _subscription(name: str, table: Any) -> Subscription:
    source, feed = feed_named(name)
    try:
        settings = msgspec.convert(table, feed.settings)
    except msgspec.ValidationError as error:
        raise JobAssetsError(f"Correct [feeds.{name}]: {error}.") from error
    settings.boards = tuple(_spelled(feed, settings.boards))
    subscription = Subscription(source, feed, settings)
    if subscription.settings.enabled:
        _check_boards(subscription)
        check_base_url(subscription)
    return subscription


def _check_boards(subscription: Subscription) -> None:
    name, boards = subscription.name, subscription.feed.boards
    if boards is None:
        if subscription.settings.boards:
            raise JobAssetsError(f"{name} has no boards to choose from. Turn it on with: job-assets add {name}")
        return
    advice = f"BOARD is {boards.meaning}, as in: job-assets add {name} {boards.example}"
    for board in subscription.settings.boards:
        if not re.fullmatch(boards.pattern, board):
            raise JobAssetsError(f"{without_login(board)!r} is no board of {name}. {advice}")
    if not subscription.boards:
        raise JobAssetsError(f"{name} needs a board. {advice}")


def checked_board(name: str, text: str) -> str:
    """As the settings spell it."""
    source, feed = feed_named(name)
    boards = tuple(_spelled(feed, [text]))
    _check_boards(Subscription(source, feed, feed.settings(boards=boards)))
    return boards[0]


def check_base_url(subscription: Subscription) -> None:
    name, given = subscription.name, subscription.settings.base_url
    if not given:
        if subscription.feed.base_url is None:
            raise JobAssetsError(
                f"The service behind {name} has closed. Load saved replies with `job-assets load`, "
                f"or name a server that speaks its format: job-assets add {name} --base-url URL"
            )
        return
    if not re.fullmatch(r"https?://(\[[0-9a-fA-F:]+\]|[\w.-]+)(:\d{1,5})?(/[^\s?#]*)?", given):
        raise JobAssetsError(f"The base_url of {name} must be an http or https address with no login and no query.")
    url = urlsplit(given)
    if subscription.feed.key_variables and url.scheme == "http" and url.hostname not in _LOOPBACK:
        raise JobAssetsError(f"The base_url of {name} must begin with https, since your key is sent to it.")


def turn_on(home: Home, name: str, boards: Sequence[str], base_url: str | None, company: str | None) -> Subscription:
    _, feed = feed_named(name)
    boards = _spelled(feed, boards)
    with edited(home) as document:
        table = table_in(document, name)
        table.pop("enabled", None)
        if base_url:
            table["base_url"] = base_url
        if boards:
            listed = _boards(table, feed.own_boards if is_on(home, name) else ())
            known = {board.lower() for board in _spelled(feed, map(str, listed))}
            new = {board.lower(): board for board in boards if board.lower() not in known}
            table["boards"] = extended(listed, list(new.values()))
        if company:
            document.setdefault("company_names", {})[_name_key(name, boards[0])] = company
        return _subscription(name, table.unwrap())


def _name_key(feed: str, board: str) -> str:
    return f"{feed} {board.rpartition(':')[2].lower()}"


def name_employers(home: Home, employers: Mapping[tuple[str, str], str]) -> None:
    """By feed and board. A name that the settings already give stays."""
    named = {key.lower() for key in home.section("company_names", dict[str, str])}
    with edited(home) as document:
        for (feed, board), company in employers.items():
            if not named & {key := _name_key(feed, board), key.partition(" ")[2]}:
                document.setdefault("company_names", {})[key] = company


def turn_off(home: Home, name: str, boards: Sequence[str]) -> bool:
    """The feed, or only these of its boards. Returns whether any of it is still on."""
    feed_named(name)
    subscription = subscriptions(home).get(name)
    if subscription is None:
        raise JobAssetsError(f"{name} is not on. `job-assets feeds` lists those that are.")
    if boards and not subscription.feed.boards:
        raise JobAssetsError(f"{name} has no boards to choose from. Turn it off with: job-assets remove {name}")
    leaving = set(subscription.boards_named(boards))
    is_left = bool(boards and {*subscription.boards} - leaving)
    with edited(home) as document:
        table = table_in(document, name)
        listed = _boards(table, subscription.feed.own_boards) if boards else []
        for position, board in reversed(list(enumerate(_spelled(subscription.feed, listed)))):
            if board in leaving:
                del listed[position]
        if not is_left:
            table["enabled"] = False
    return is_left


def _boards(table: Any, so_far: Sequence[str | None]) -> Any:
    import tomlkit

    if "boards" not in table:
        table["boards"] = tomlkit.array().multiline(True)
        table["boards"].extend(filter(None, so_far))
    return table["boards"]
