"""The terms in which a source says where its files are published."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from job_assets.ingest.downloads.site import Site

VISAS = "visas"
US_GOVERNMENT_WORK = "public domain (US government)"


@dataclass(frozen=True)
class Remote:
    """One published file."""

    url: str
    year: int  # the partition that it is filed under
    name: str = ""  # where the address does not end in one
    ends_year: bool = True  # once it is out, the year is complete
    may_be_absent: bool = False  # its address follows a pattern, and its time may not have come
    version: str = ""  # what the index says that changes whenever the file does
    size: int | None = None
    published_at: datetime | None = None  # of a register, whose rows have no dates


@dataclass(frozen=True)
class Download:
    # Every file that is published, of all years. Those that it yields before it fails are still downloaded.
    find: Callable[["Site"], Iterable[Remote]]
    base_url: str
    page: str  # where a person downloads the files
    licence: str
    size: str
    bundle: str | None = None
    has_years: bool = True  # false if only the current edition is published
    wants_contact: bool = False  # it serves only a client that gives an e-mail address
