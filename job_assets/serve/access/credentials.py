"""Checks passwords, sessions and tokens."""

import hashlib
import hmac
import ipaddress
import math
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property

from job_assets.core import clock
from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home
from job_assets.serve.access.database import database_path, transaction
from job_assets.serve.access.settings import Access

TOKEN_PREFIX = "jat_"
FAILURES_FROM_AN_ADDRESS, FAILURES_AT_A_PASSWORD, FAILURE_SECONDS = 10, 100, 15 * 60
MAX_TOKENS, LONGEST_TOKEN_NAME = 50, 60


class TooManyAttempts(JobAssetsError):
    def __init__(self, seconds: float) -> None:
        self.seconds = math.ceil(seconds)
        super().__init__(f"There were too many wrong passwords. Try again in {math.ceil(seconds / 60)} min.")


class TokenError(JobAssetsError):
    """A token cannot be made or removed as it was asked for."""


class Credentials:
    def __init__(self, home: Home, access: Access) -> None:
        self._home, self.access = home, access

    @cached_property
    def secret(self) -> str:
        """Signs the sessions. It is kept, so that they hold in every worker and across restarts."""
        with transaction(self._home) as database:
            new = secrets.token_hex(32)
            database.execute("INSERT INTO secret SELECT ? WHERE NOT EXISTS (SELECT 1 FROM secret)", [new])
            return str(database.execute("SELECT value FROM secret").fetchone()[0])

    def stamp(self, user: str) -> str:
        """Changes with the user's password, which so ends their sessions and tokens."""
        return self._signed(f"stamp\0{user}\0{self.access.password_of(user) or self.access.user_header or ''}")

    def check_password(self, user: str, password: str, client: str) -> bool:
        """Past a limit, not even the right password is taken: the answer would tell that it is right."""
        account = user if user in self.access.own_passwords else ""
        limits = {
            self._signed(f"address\0{_site_of(client)}"): FAILURES_FROM_AN_ADDRESS,
            self._signed(f"password\0{account}"): FAILURES_AT_A_PASSWORD,
        }
        with transaction(self._home) as database:
            now = time.time()
            database.execute("DELETE FROM failures WHERE at < ?", [now - FAILURE_SECONDS])
            for counter, limit in limits.items():
                query = "SELECT count(*), min(at) FROM failures WHERE counter = ?"
                failures, oldest = database.execute(query, [counter]).fetchone()
                if failures >= limit:
                    raise TooManyAttempts(oldest + FAILURE_SECONDS - now)
            if self.access.accepts(user, password):
                return True
            database.executemany("INSERT INTO failures VALUES (?, ?)", [(counter, now) for counter in limits])
            return False

    def add_token(self, user: str, name: str) -> str:
        """Only its digest is kept, so this is the one time that it can be shown."""
        name, token, stamp = name.strip(), TOKEN_PREFIX + secrets.token_urlsafe(32), self.stamp(user)
        if not 0 < len(name) <= LONGEST_TOKEN_NAME or not name.isprintable():
            raise TokenError(f"Give the token a name of 1 to {LONGEST_TOKEN_NAME} printable characters.")
        if not (self.access.user_header or self.access.password_of(user)):
            raise TokenError(f"{user} cannot log in with the present settings, so a token would open nothing.")
        with transaction(self._home) as database:
            database.execute("DELETE FROM tokens WHERE user = ? AND stamp <> ?", [user, stamp])
            taken = [each for (each,) in database.execute("SELECT name FROM tokens WHERE user = ?", [user])]
            if name in taken:
                raise TokenError(f"There is a token named {name} already. Remove it, or choose another name.")
            if len(taken) >= MAX_TOKENS:
                raise TokenError(f"A user can have {MAX_TOKENS} tokens. Remove one first.")
            row = (_digest(token), user, name, stamp, str(clock.now().date()))
            database.execute("INSERT INTO tokens VALUES (?, ?, ?, ?, ?)", row)
        return token

    def tokens(self, user: str | None = None) -> list[tuple[str, str, str]]:
        """The user, the name and the day of each that still works."""
        with transaction(self._home, writes=False) as database:
            rows = database.execute("SELECT user, name, created_on, stamp FROM tokens ORDER BY user, name").fetchall()
        return [row[:3] for row in rows if user in (None, row[0]) and row[3] == self.stamp(row[0])]

    def remove_token(self, user: str, name: str) -> None:
        with transaction(self._home) as database:
            if not database.execute("DELETE FROM tokens WHERE user = ? AND name = ?", [user, name]).rowcount:
                raise TokenError(f"{user} has no token named {name}.")

    def user_of_token(self, token: str) -> str | None:
        with transaction(self._home, writes=False) as database:
            found = database.execute("SELECT user, stamp FROM tokens WHERE digest = ?", [_digest(token)]).fetchone()
        return str(found[0]) if found and found[1] == self.stamp(found[0]) else None

    def _signed(self, text: str) -> str:
        return hmac.digest(self.secret.encode(), text.encode(errors="replace"), "sha256").hex()


def erase_tokens(home: Home, names_someone: Callable[[str], bool]) -> int:
    """Removes those whose user or name does, and returns their number."""
    if not database_path(home).exists():
        return 0
    with transaction(home) as database:
        database.create_function("names_someone", 1, names_someone)
        return database.execute("DELETE FROM tokens WHERE names_someone(user) OR names_someone(name)").rowcount


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _site_of(client: str) -> str:
    """One IPv6 subscriber has a whole /64."""
    with suppress(ValueError):
        address = ipaddress.IPv6Address(client)
        return str(address.ipv4_mapped or ipaddress.IPv6Network((address, 64), strict=False))
    return client
