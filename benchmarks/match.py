"""The page `/match` over HTTP, with all its counts, for 30 invented CVs: `python -m benchmarks.match ROWS`."""

from functools import partial

import click
import httpx

from benchmarks.accuracy.match import cvs
from benchmarks.corpus import corpus_home
from benchmarks.web_server import print_latencies, web_app

_FILTERS = {"match": {}, "match, with filters": {"country": "US", "hide_no_sponsorship": "true"}}


@click.command()
@click.argument("rows", type=click.IntRange(1), default=1_000_000)
def main(rows: int) -> None:
    with web_app(corpus_home(rows)) as client:

        def posts(part: str, filters: dict[str, str]) -> list[partial[httpx.Response]]:
            return [
                partial(client.post, "/match", data=filters, files={"text": (None, cv)}) for cv in cvs(part).values()
            ]

        first = {"the first, which loads the parsers": posts("tune", {})[:1]}
        print_latencies(first | {kind: posts("test", filters) for kind, filters in _FILTERS.items()})


if __name__ == "__main__":
    main()
