"""Runs the checks that apply to a home."""

from collections.abc import Callable, Iterator
from functools import partial

from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home
from job_assets.ingest.feeds import alerts
from job_assets.operations.doctor import local, servers, stored
from job_assets.operations.doctor.findings import Finding, finding_of
from job_assets.serve.watches import channels
from job_assets.storage.lake import Lake
from job_assets.targets.algolia_settings import APP_ID
from job_assets.targets.targets import configured, remembered


def examine(home: Home) -> Iterator[Finding]:
    """A check is left out when what it needs has failed, so that each fault is named once."""
    yield finding_of("home", local.check_home, home)
    yield (readable := finding_of("settings", local.check_settings, home))
    yield finding_of("disk", local.check_disk, home)
    if readable.state == "failing":
        return
    for name, check in _configured_checks(home).items():
        yield finding_of(name, check, home)
    yield (opened := finding_of("lake", stored.check_lake, home))
    if opened.state != "failing":
        lake = Lake(home)
        for name, of_lake in {
            "sources": stored.check_sources,
            "backups": stored.check_backups,
            "saved searches": stored.check_watches,
        }.items():
            yield finding_of(name, of_lake, lake)
        yield from _targets(lake)


def _configured_checks(home: Home) -> dict[str, Callable[[Home], str]]:
    if_set = {
        "database": ("database_url", servers.check_database),
        "broker": ("broker_url", servers.check_broker),
        "mail": ("smtp_url", servers.check_mail),
    }
    checks: dict[str, Callable[[Home], str]] = {
        "tables of settings": local.check_sections,
        "overrides": local.check_overrides,
    }
    checks |= {"web login": local.check_login, "inbox": stored.check_inbox}
    checks |= {name: check for name, (setting, check) in if_set.items() if home.setting(setting)}
    for name, variable in {
        "alert webhook": alerts.WEBHOOK_VARIABLE,
        "digest webhook": channels.WEBHOOK_VARIABLE,
    }.items():
        if home.environment(variable):
            checks[name] = partial(servers.check_webhook, variable)
    return checks | ({"algolia": servers.check_algolia} if home.environment(APP_ID) else {})


def _targets(lake: Lake) -> Iterator[Finding]:
    try:
        addresses = {str(address): address for address in (*configured(lake.home), *remembered(lake))}
    except JobAssetsError as error:
        yield Finding("published database", "failing", str(error))
        return
    for address in addresses.values():
        yield finding_of("published database", servers.check_server, address)
