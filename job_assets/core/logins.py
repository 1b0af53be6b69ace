"""Keeps the passwords in addresses out of messages, ours and those of the libraries that are given them."""

import re

from job_assets.core.errors import JobAssetsError

HOW_TO_ESCAPE = "with any @, /, ?, # or % in the password as %40, %2F, %3F, %23 or %25"

_HOST = r"(\[[^\]/@]*\]|[^:/@?,]*)(:\d*)?"
_REST = rf"{_HOST}(,{_HOST})*(/[^@?]*)?(\?\w+=.*)?"
# libpq ends a login at the first @ or /. Other parsers also end it at ? and #, and take brackets for a host.
_DATABASE_URL = re.compile(rf"[\w+]+://([^/@]*@)?{_REST}")
_OTHER_URL = re.compile(rf"[\w+]+://([^/@?#\[\]]*@)?{_REST}")


def has_clear_login(url: str) -> bool:
    """A mark that is not escaped moves part of a password into the host, the port or the path, which errors quote."""
    return bool((_DATABASE_URL if url.startswith(("postgres", "redshift")) else _OTHER_URL).fullmatch(url))


def require_clear_login(url: str, what: str) -> None:
    if not has_clear_login(url):
        raise JobAssetsError(f"{what} is not a valid URL. Write it {HOW_TO_ESCAPE}.")


def without_login(url: str) -> str:
    return re.sub(r"(?s)(?<=://).*@", "", url)
