"""Sends mail through the server in `smtp_url`."""

import smtplib
import ssl
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from email.message import EmailMessage
from email.utils import formatdate, make_msgid, parseaddr
from urllib.parse import unquote, urlsplit

from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home
from job_assets.core.logins import require_clear_login
from job_assets.serve.access.settings import is_loopback

_PORTS = {"smtp": 587, "smtps": 465, "smtp+plain": 25}
_TIMEOUT_SECONDS = 30


class MailRefused(JobAssetsError):
    """The server will not take this message, though it may take others."""


class Mailer:
    """Connects when it is first used, and again if the server has hung up."""

    def __init__(self, home: Home) -> None:
        url, self._sender = home.setting("smtp_url") or "", home.setting("digest_from") or ""
        if url.partition("://")[0] not in _PORTS:
            raise JobAssetsError("Write JOB_ASSETS_SMTP_URL as smtp://USER:PASSWORD@HOST:587, or smtps://…:465.")
        require_clear_login(url, "JOB_ASSETS_SMTP_URL")
        self._url = urlsplit(url)
        try:
            self._host, self._port = self._url.hostname or "", self._url.port or _PORTS[self._url.scheme]
        except ValueError as error:
            raise JobAssetsError(f"Correct JOB_ASSETS_SMTP_URL: {error}.") from error
        self._domain = parseaddr(self._sender)[1].partition("@")[2]
        if not (self._domain and self._sender.isprintable()):
            raise JobAssetsError("Set JOB_ASSETS_DIGEST_FROM to the address that digests come from.")
        self._server: smtplib.SMTP | None = None

    def __str__(self) -> str:
        return f"{self._host}:{self._port}"

    def connect(self) -> smtplib.SMTP:
        if self._server is None:
            with self._explained():
                scheme, context = self._url.scheme, ssl.create_default_context()
                self._server = server = (
                    smtplib.SMTP_SSL(self._host, self._port, timeout=_TIMEOUT_SECONDS, context=context)
                    if scheme == "smtps"
                    else smtplib.SMTP(self._host, self._port, timeout=_TIMEOUT_SECONDS)
                )
                if scheme == "smtp" and not is_loopback(self._host):
                    server.starttls(context=context)
                if self._url.username:
                    server.login(unquote(self._url.username), unquote(self._url.password or ""))
        return self._server

    def send(self, to: str, subject: str, text: str) -> None:
        message = EmailMessage()
        message["From"], message["To"], message["Subject"] = self._sender, to, subject
        message["Date"], message["Message-ID"] = formatdate(usegmt=True), make_msgid(domain=self._domain)
        message["Auto-Submitted"] = "auto-generated"  # so that nobody's out-of-office note answers it
        message.set_content(text, cte="quoted-printable")
        if self._server and not self._is_listening(self._server):
            self.close()
        server = self.connect()
        with self._explained():
            try:
                server.send_message(message)
            # The server's own words are left out, since they quote the address.
            except smtplib.SMTPRecipientsRefused as error:
                code = next(iter(error.recipients.values()))[0]
                raise MailRefused(f"The mail server refused the address with {code}.") from None
            except smtplib.SMTPDataError as error:
                raise MailRefused(f"The mail server refused the message with {error.smtp_code}.") from None
            except smtplib.SMTPNotSupportedError:
                raise MailRefused("The mail server takes only addresses in ASCII.") from None

    def close(self) -> None:
        server, self._server = self._server, None
        if server:
            with closing(server), suppress(OSError):
                server.quit()

    @staticmethod
    def _is_listening(server: smtplib.SMTP) -> bool:
        """Servers take only so many messages on one connection."""
        with suppress(OSError):
            return server.noop()[0] == 250
        return False

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, UnicodeError) as error:  # smtplib's errors are OSErrors
            self.close()
            cause = f"it answered {error.smtp_code}" if isinstance(error, smtplib.SMTPResponseException) else str(error)
            if isinstance(error, UnicodeError):
                cause = "the host, the user and the password must be in ASCII"
            raise JobAssetsError(
                f"The mail server {self} cannot be used: {cause.rstrip('.')}. "
                "Check JOB_ASSETS_SMTP_URL with its login, and JOB_ASSETS_DIGEST_FROM."
            ) from None
