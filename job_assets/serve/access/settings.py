"""Which login the web app has, if any."""

import hmac
import ipaddress
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home

SHORTEST_PASSWORD = 12
HOW_TO_ADD_A_LOGIN = (
    "Set JOB_ASSETS_WEB_PASSWORD, or JOB_ASSETS_WEB_USER_HEADER behind a proxy that logs users in. "
    "docs/team.md describes both."
)
_LONGEST_NAME = 100

Network = ipaddress.IPv4Network | ipaddress.IPv6Network


def user_name(typed: str) -> str:
    """As it is stored, so that `Ann` and `ann` are one user."""
    name = unicodedata.normalize("NFC", typed.strip()).lower()
    if not 0 < len(name) <= _LONGEST_NAME or not name.isprintable():
        raise JobAssetsError(f"A user's name has 1 to {_LONGEST_NAME} printable characters.")
    return name


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def public_url(home: Home) -> str | None:
    """Where users reach the web app, without a last slash."""
    url = home.setting("web_url")
    if url and not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-fA-F:]+\])(:\d{1,5})?/?", url):
        raise JobAssetsError("Write JOB_ASSETS_WEB_URL as https://HOST or http://HOST:PORT, without a path.")
    return url.removesuffix("/") if url else None


@dataclass(frozen=True)
class Access:
    shared_password: str | None = field(default=None, repr=False)
    own_passwords: Mapping[str, str] = field(default_factory=dict, repr=False)
    user_header: str | None = None
    proxies: tuple[Network, ...] = ()
    url: str | None = None

    @classmethod
    def of(cls, home: Home) -> "Access":
        access = cls(
            home.environment("JOB_ASSETS_WEB_PASSWORD") or None,
            _own_passwords(home.environment("JOB_ASSETS_WEB_PASSWORDS") or ""),
            home.setting("web_user_header"),
            _networks(home.setting("web_proxies") or "127.0.0.1 ::1"),
            public_url(home),
        )
        passwords = [*filter(None, [access.shared_password]), *access.own_passwords.values()]
        if any(len(password) < SHORTEST_PASSWORD for password in passwords):
            raise JobAssetsError(f"Give each password of the web app at least {SHORTEST_PASSWORD} characters.")
        if passwords and access.user_header:
            raise JobAssetsError("The web app has one login. Set either passwords or JOB_ASSETS_WEB_USER_HEADER.")
        if access.user_header and not re.fullmatch("[A-Za-z0-9-]+", access.user_header):
            raise JobAssetsError("Write JOB_ASSETS_WEB_USER_HEADER as a header's name, such as X-Forwarded-User.")
        return access

    @property
    def has_passwords(self) -> bool:
        return bool(self.shared_password or self.own_passwords)

    @property
    def has_login(self) -> bool:
        return self.has_passwords or bool(self.user_header)

    @property
    def host_names(self) -> tuple[str, ...]:
        """Those that no other site can point at this server."""
        public = urlsplit(self.url).hostname if self.url and self.has_login else None
        return ("127.0.0.1", "localhost", *([public] if public else []))

    def password_of(self, user: str) -> str | None:
        """The shared password never opens the name of a user who has one of their own."""
        return self.own_passwords.get(user, self.shared_password)

    def accepts(self, user: str, password: str) -> bool:
        right = self.password_of(user)
        return right is not None and hmac.compare_digest(right.encode(), password.encode(errors="replace"))

    def is_proxy(self, peer: str) -> bool:
        return any(ipaddress.ip_address(peer) in network for network in self.proxies)


def _own_passwords(listed: str) -> dict[str, str]:
    pairs = [entry.partition(":") for entry in listed.split()]
    if not all(name and password for name, _, password in pairs):
        raise JobAssetsError("Write JOB_ASSETS_WEB_PASSWORDS as NAME:PASSWORD NAME:PASSWORD, separated by spaces.")
    return {user_name(name): password for name, _, password in pairs}


def _networks(listed: str) -> tuple[Network, ...]:
    try:
        networks = tuple(map(ipaddress.ip_network, listed.replace(",", " ").split()))
    except ValueError as error:
        raise JobAssetsError(f"Correct JOB_ASSETS_WEB_PROXIES: {error}. Write it as 10.0.0.5, 10.1.0.0/24.") from error
    if any(network.prefixlen == 0 for network in networks):
        raise JobAssetsError("JOB_ASSETS_WEB_PROXIES would trust every machine. Name only the proxy's address.")
    return networks
