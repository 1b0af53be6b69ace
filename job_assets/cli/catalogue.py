"""What `add` does with --find, --sponsors and --from. Nothing is contacted."""

import shlex
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from job_assets.cli.output import print_rows, printable
from job_assets.core.errors import JobAssetsError

if TYPE_CHECKING:
    from job_assets.core.home import Home
    from job_assets.ingest.catalogue.lists import Listed

SHOWN_CANDIDATES = 15
_CHOSEN = ("company", "system", "board")


class _Board(NamedTuple):
    company: str | None
    system: str
    board: str


def add_found(home: "Home", name: str, is_dry_run: bool) -> None:
    from job_assets.ingest.catalogue.lookup import look_up, resembling
    from job_assets.ingest.overrides import vocabularies_of

    if boards := [_Board(*row) for row in look_up([name], vocabularies_of(home)).select(_CHOSEN).rows()]:
        print_rows(_CHOSEN, boards)
        _turn_on(home, boards, is_dry_run)
        return
    near = resembling(name).head(SHOWN_CANDIDATES).rows(named=True)
    if not near:
        raise JobAssetsError(f"The catalogue has no {name!r}. Give the address of one of its jobs: job-assets add URL")
    rows = [
        (
            each["company"],
            each["domain"],
            shlex.join(["job-assets", "add", each["system"], each["board"]]),
            "reported to bar automated reading" if each["is_barred"] else None,
        )
        for each in near
    ]
    print_rows(["company", "domain", "add it with", "note"], rows)
    raise JobAssetsError(f"Nothing was added, since none of these is both clearly {name!r} and open to programs.")


def add_sponsors(home: "Home", count: int, country: str | None, is_dry_run: bool) -> None:
    from job_assets.operations.sponsor_boards import sponsor_boards
    from job_assets.storage.lake import Lake

    found = sponsor_boards(Lake(home), count, country)
    columns = ["sponsor", *(["size"] if found.is_ranked else []), *_CHOSEN]
    if found.boards.height:
        print_rows(columns, found.boards.select(columns).rows())
    having, among = found.boards["legal_company_id"].n_unique(), f"{found.sponsors:,}"
    if found.is_ranked:
        click.echo(f"The catalogue has a board for {having:,} of the {among} largest sponsors in {found.country_code}.")
    else:
        click.echo(f"The register of {found.country_code} has no sizes. {having:,} of its {among} sponsors were taken.")
    _turn_on(home, map(_Board._make, found.boards.select(_CHOSEN).rows()), is_dry_run)


def add_listed(home: "Home", path: Path, is_dry_run: bool) -> None:
    from job_assets.ingest.catalogue.lists import read_list
    from job_assets.ingest.catalogue.lookup import look_up
    from job_assets.ingest.overrides import vocabularies_of

    listed, by_name = read_list(path), defaultdict(list)
    names = [each.name for each in listed if each.name and not each.board]
    for asked, *board in look_up(names, vocabularies_of(home)).select("asked", *_CHOSEN).rows() if names else ():
        by_name[asked].append(_Board(*board))
    chosen: list[tuple[str, _Board]] = []
    for each in listed:
        try:
            chosen += ((str(each), board) for board in _boards_of(each, by_name[each.name]))
        except JobAssetsError as error:
            click.echo(printable(f"Left out {each}. {error}"), err=True)
    if chosen:
        print_rows(["listed", *_CHOSEN], [(text, *board) for text, board in chosen])
    _turn_on(home, (board for _, board in chosen), is_dry_run)


def _boards_of(listed: "Listed", by_name: Sequence[_Board]) -> Iterator[_Board]:
    from job_assets.ingest.feeds.settings import board_at, checked_board, feed_named

    if by_name and not listed.board:
        yield from by_name
        return
    # A bare host is a board only on a known system. Otherwise it is an employer's name, as Booking.com is.
    text = listed.board or listed.name or ""
    system, board = (listed.system, text) if listed.system and listed.board else board_at(text)
    feed = feed_named(system)[1]
    if not listed.board and feed.boards and feed.boards.are_sites:
        raise JobAssetsError(f"No board is clearly its own. See: job-assets add --find {shlex.quote(text)}")
    board = checked_board(system, board)
    if feed.is_barred:
        raise JobAssetsError(
            f"{system} is reported to bar automated reading, so it is read only if you name it: "
            + shlex.join(["job-assets", "add", system, board])
        )
    yield _Board(listed.name if listed.board else None, system, board)


def _turn_on(home: "Home", boards: Iterable[_Board], is_dry_run: bool) -> None:
    from job_assets.ingest.feeds.settings import name_employers, turn_on

    distinct = {(each.system, each.board): each.company for each in boards}
    if not distinct:
        raise JobAssetsError("No board was added. Give the address of an employer's job: job-assets add URL")
    if is_dry_run:
        click.echo("This was a dry run, so nothing was added.")
        return
    name_employers(home, {board: company for board, company in distinct.items() if company})
    rows = []
    for system in sorted({system for system, _ in distinct}):
        its_boards = [board for each, board in distinct if each == system]
        rows.append((system, len(its_boards), turn_on(home, system, its_boards, None, None).feed.terms))
    print_rows(["source", "boards", "terms"], rows)
    click.echo("Read them now with `job-assets refresh`. `job-assets up` reads them on a schedule.")
