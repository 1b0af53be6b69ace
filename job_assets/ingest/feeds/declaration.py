"""The terms in which a source says how it is read live."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated
from urllib.parse import unquote

import msgspec

from job_assets.core.errors import JobAssetsError

if TYPE_CHECKING:
    from job_assets.ingest.feeds.reads import Read

MINUTE, HOUR, DAY = 60, 3_600, 86_400
SLUG = r"[\w-][\w.&() -]*"
LABEL = r"[a-zA-Z0-9][\w-]*"  # one part of a host's name
HOST = rf"{LABEL}(?:\.{LABEL})+"

# What reading a reply raises where it is not shaped as its service's others are.
SHAPE_ERRORS = (AttributeError, LookupError, TypeError, ValueError)

Count = Annotated[int, msgspec.Meta(ge=1)]
Seconds = Annotated[float, msgspec.Meta(ge=0, le=DAY)]


class FeedError(JobAssetsError):
    """One read of one board failed. The others go on."""


class PassingError(FeedError):
    """It says nothing of whether the board is still there."""


class RepeatedPageError(FeedError):
    pass


class Settings(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    """[feeds.<source>] in the settings file. A source may change the defaults and add to them."""

    enabled: bool = True
    boards: tuple[str, ...] = ()
    base_url: str = ""
    cron: str = "0 5 * * *"
    concurrency: Annotated[int, msgspec.Meta(ge=1, le=64)] = 8
    delay_seconds: Seconds = 0
    timeout_seconds: Annotated[float, msgspec.Meta(gt=0, le=HOUR)] = 30
    attempts: Annotated[int, msgspec.Meta(ge=1, le=10)] = 4
    backoff_seconds: Seconds = 1
    max_wait_seconds: Seconds = 120
    max_pages: Count = 500
    max_reply_mb: Count = 100
    requests_per_minute: Count | None = None
    requests_per_hour: Count | None = None
    requests_per_day: Count | None = None

    @property
    def budgets(self) -> dict[int, int]:
        """The most requests in each span of seconds."""
        limits = {MINUTE: self.requests_per_minute, HOUR: self.requests_per_hour, DAY: self.requests_per_day}
        return {span: limit for span, limit in limits.items() if limit}


class DetailSettings(Settings):
    """Of a system whose list leaves out some of each job."""

    detail_days: Count = 30


@dataclass(frozen=True)
class Boards:
    """What BOARD means in `add SOURCE BOARD`."""

    meaning: str
    example: str
    pattern: str = SLUG
    are_sites: bool = False  # each is the address of a site of its own, rather than a name at one provider
    # For each pattern of an address, without its scheme, the board: a template of the pattern's groups.
    addresses: Mapping[str, str] = field(default_factory=dict)
    domains: str = ""  # a pattern of the system's own, where an address that shows no board is of no use
    # Where a board may be an employer's own host: the paths there that give the system away.
    own_host_paths: str | None = None

    def in_address(self, address: str) -> str | None:
        """The board that a careers or job address is on, if the address shows it to be this system's."""
        rest = re.sub(r"(?i)^https?://", "", address.strip())
        host, path = re.findall(r"(?s)([^/?#]*)(.*)", rest)[0]
        rest = host.lower().removesuffix(":443") + path
        for pattern, template in self.addresses.items():
            if found := re.match(rf"(?:{pattern})(?:[/?#&]|$)", rest):
                return unquote(found.expand(template))
        return None

    def named_by(self, text: str) -> str:
        """The board as the settings spell it, from its name or from an address that the user says is on this system."""
        own_host = re.match(rf"(?i)(?:https?://|(?=[^/]*/))({HOST})(?:[/?#]|$)", text) if self.own_host_paths else None
        return self.in_address(text) or (own_host[1].lower() if own_host else text)


def site_of(board: str) -> str:
    """The base URL of a board that is an address."""
    return f"https://{board.partition('/')[0]}"


def host_under(domain: str) -> Callable[[str], str]:
    """The base URL of a board that is a name under the system's domain, or else a host of the employer's own."""
    return lambda board: site_of(board if "." in board else f"{board}.{domain}")


@dataclass(frozen=True)
class Feed:
    # Reads one board, and says whether its pages list everything that the board has open.
    read: Callable[["Read"], bool]
    terms: str
    settings: type[Settings] = Settings
    base_url: str | None = ""  # None where the service has closed, so that the user must name one
    boards: Boards | None = None  # None if the user names none
    board_url: Callable[[str], str | None] | None = None  # the base URL of a board that has a host of its own
    own_boards: tuple[str | None, ...] = ()  # read unless the user names others; None is the service's only list
    key_variables: tuple[str, ...] = ()  # of the bearer key, then of its backup
    is_barred: bool = False  # its robots.txt or terms bar automated reading, so only the user may name it
    passing_statuses: tuple[int, ...] = ()  # with which this service too means "try again"
    scrub: Callable[[bytes], bytes] | None = None  # takes out of a reply what must not be stored
    every_hours: Mapping[str, int] = field(default_factory=dict)  # the boards that are read more often than daily

    def fresh_hours_of(self, board: str | None) -> int:
        return self.every_hours.get(board or "", DAY // HOUR)
