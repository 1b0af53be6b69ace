"""Where the US Labor Department publishes its disclosure files: as links on one page."""

import re
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlsplit

from job_assets.ingest.downloads.declaration import US_GOVERNMENT_WORK, VISAS, Download, Remote

if TYPE_CHECKING:
    from job_assets.ingest.downloads.site import Site

_SITE, _PAGE = "https://www.dol.gov", "/agencies/eta/foreign-labor/performance"
_SIDE_TABLE = re.compile(r"(?i)appendix|worksite|layout")
_PERIOD = re.compile(r"(?i)FY[ _]?(?:20)?(\d\d)(?!\d)(?:[ _]Q([1-4]))?.*\.xlsx$")


def _find(program: str, site: "Site") -> Iterator[Remote]:
    """Every listed quarter is taken: the page calls them cumulative, but in closed years most are not."""
    for url in site.links(_PAGE):
        name = unquote(urlsplit(url).path.rpartition("/")[2])
        if re.match(program, name, re.IGNORECASE) and not _SIDE_TABLE.search(name) and (period := _PERIOD.search(name)):
            yield Remote(url, 2000 + int(period[1]), ends_year=period[2] in (None, "4"))


def disclosures(program: str, size: str) -> Download:
    """`program` is a pattern of how its files' names begin."""
    return Download(partial(_find, program), _SITE, _SITE + _PAGE, US_GOVERNMENT_WORK, size, VISAS)
