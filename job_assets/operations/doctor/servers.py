"""Checks of the servers that the settings name. None sends a message or a row."""

from contextlib import closing
from urllib.parse import urlsplit

from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home
from job_assets.core.logins import require_clear_login
from job_assets.serve.watches.mail import Mailer
from job_assets.storage.locks import database_url
from job_assets.targets.server import Address, connected


def check_database(home: Home) -> str:
    return check_server(Address.parse(database_url(home) or ""))


def check_server(address: Address) -> str:
    with connected(address) as session:
        session.value("SELECT 1")
    return f"{address} takes the login."


def check_broker(home: Home) -> str:
    url = home.setting("broker_url") or ""
    require_clear_login(url, "JOB_ASSETS_BROKER_URL")
    try:
        import redis
    except ImportError as error:
        raise JobAssetsError("Workers need Celery. In the checkout, run: pip install '.[celery]'") from error
    try:
        with redis.Redis.from_url(url, socket_connect_timeout=10, socket_timeout=10) as client:
            client.ping()
    except (redis.RedisError, ValueError) as error:
        raise JobAssetsError(f"Redis cannot be used: {error} Check JOB_ASSETS_BROKER_URL, and the server.") from None
    return "Redis answers."


def check_mail(home: Home) -> str:
    with closing(Mailer(home)) as mailer:
        mailer.connect()
        return f"{mailer} answers. No message was sent."


def check_webhook(variable: str, home: Home) -> str:
    try:
        url = urlsplit(home.environment(variable) or "")
    except ValueError:
        url = urlsplit("")
    if url.scheme not in ("http", "https") or not url.hostname:
        raise JobAssetsError(f"Write {variable} as https://HOST/PATH.")
    return "The address is well formed. It was not called, since that would post a message."


def check_algolia(home: Home) -> str:
    from job_assets.targets.algolia import has_index

    return "Algolia takes the key." + " The first export makes the index." * (not has_index(home))
