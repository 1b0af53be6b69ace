"""Checks of the inbox, the lake and the backups."""

from datetime import date, timedelta

from job_assets.core import clock
from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home
from job_assets.ingest.feeds.health import State
from job_assets.ingest.inbox import open_inbox
from job_assets.operations.backups.destination import Destination, known_destinations
from job_assets.operations.doctor.findings import Worry
from job_assets.serve.watches.channels import Channels
from job_assets.serve.watches.saved import all_watches
from job_assets.storage.lake import Lake
from job_assets.warehouse.backlog import backlog
from job_assets.warehouse.health import source_health

_OLDEST_BACKUP = timedelta(days=2)
_PROBE_KEY = "doctor/probe"


def check_inbox(home: Home) -> str:
    store = open_inbox(home).store
    store.read(_PROBE_KEY)
    return f"{store.url} can be read."


def check_lake(home: Home) -> str:
    store = Lake(home).store
    store.write(_PROBE_KEY, b"")
    store.delete([_PROBE_KEY])
    return f"{store.url} can be read and written."


def check_sources(lake: Lake) -> str:
    if behind := backlog(lake):
        raise Worry(f"These are out of date: {', '.join(behind)}. Run `job-assets catch-up`.")
    health = source_health(lake)
    if unwell := [f"{each.source} ({each.state})" for each in health if each.problems or each.state is State.FAILING]:
        raise Worry(f"These need attention: {', '.join(unwell)}. `job-assets status` says why.")
    return f"Sources with data: {len(health)}." if health else "Nothing is loaded yet. Try `job-assets load FILE`."


def check_backups(lake: Lake) -> str:
    url, known = lake.home.setting("backup_url"), known_destinations(lake)
    if not (url or known):
        return "None are set up. Set JOB_ASSETS_BACKUP_URL to have one taken each night."
    destinations = [Destination(lake, each) for each in [*known, *filter(None, [url])]]
    for destination in destinations:
        if not destination.is_there() and destination.url in known:
            raise JobAssetsError(
                f"The backups in {destination.url} are not there. Mount its disk, or if they are gone for good: "
                f"job-assets backup --disown {destination.url}"
            )
    newest = max((name[:10] for destination in destinations for name in destination.names()), default=None)
    if newest is None:
        raise Worry("No backup has been taken yet. Run `job-assets backup`.")
    if clock.now().date() - date.fromisoformat(newest) > _OLDEST_BACKUP:
        raise Worry(f"The newest backup is of {newest}. Run `job-assets backup`, and keep `up` running.")
    return f"The newest is of {newest}."


def check_watches(lake: Lake) -> str:
    watches, channels = all_watches(lake), Channels.of(lake.home)
    if not channels.has_mail and (channels.own_email or any(watch.email for watch in watches)):
        raise Worry("Digests have an address to go to, but no mail server. Set JOB_ASSETS_SMTP_URL.")
    return f"Saved: {len(watches):,}. With a digest: {sum(bool(channels.route(watch)) for watch in watches):,}."
