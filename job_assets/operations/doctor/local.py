"""Checks of the home, the settings and the disk. Each returns what it found, or raises what to do."""

import os
import shutil
import tomllib
from difflib import get_close_matches

from dotenv import dotenv_values

from job_assets.core.errors import JobAssetsError
from job_assets.core.home import FOLDERS, Home
from job_assets.core.logins import without_login
from job_assets.ingest.downloads.settings import data_sets
from job_assets.ingest.feeds import alerts
from job_assets.ingest.feeds.settings import subscriptions
from job_assets.ingest.overrides import vocabularies_of
from job_assets.operations.backups.saving import Backups
from job_assets.operations.doctor.findings import Worry
from job_assets.operations.privacy.erasing import retention_cutoffs
from job_assets.serve.access.settings import Access
from job_assets.sources.people.candidates import Hiring
from job_assets.storage.s3 import S3Settings
from job_assets.targets.algolia_settings import AlgoliaSettings
from job_assets.targets.redshift_settings import RedshiftSettings
from job_assets.targets.spark import SparkSettings
from job_assets.warehouse.batch import Checks

_LEAST_FREE, _AMPLE_FREE = 200 << 20, 2 << 30
_SECTIONS: dict[str, type[object]] = {
    "alerts": alerts.Thresholds,
    "algolia": AlgoliaSettings,
    "backup": Backups,
    "checks": Checks,
    "hiring": Hiring,
    "redshift": RedshiftSettings,
    "s3": S3Settings,
    "spark": SparkSettings,
}
_NAMES = {
    *_SECTIONS,
    *("company_names", "contact", "downloads", "feeds", "home", "retention", "workers"),
    *(f"{name}_url" for name in ("backup", "broker", "database", "inbox", "lake", "redshift", "smtp", "warehouse")),
    *(f"web_{name}" for name in ("password", "passwords", "proxies", "url", "user_header")),
    *("alert_webhook", "digest_from", "digest_to", "digest_webhook"),
}
_ONLY_IN_THE_ENVIRONMENT = {"web_password", "web_passwords", "alert_webhook", "digest_webhook"}


def check_home(home: Home) -> str:
    for path in (home.path, *(home.path / name for name in FOLDERS)):
        if path.exists() and not os.access(path, os.R_OK | os.W_OK | os.X_OK):
            raise JobAssetsError(f"This account cannot write to {path}. Run as its owner, or change that with chown.")
    secrets = home.path / ".env"
    if secrets.exists() and secrets.stat().st_mode & 0o044 and home.path.stat().st_mode & 0o011:
        raise Worry(f"Other accounts can read {secrets}. Run: chmod 600 {secrets}")
    return f"{home.path} can be written."


def check_settings(home: Home) -> str:
    home.section("feeds", dict)  # explains a file that is not TOML
    in_file = tomllib.loads(home.settings_file.read_text(encoding="utf-8-sig"))
    variables = {*os.environ, *dotenv_values(".env"), *dotenv_values(home.path / ".env")}
    names = {name: name.removeprefix("JOB_ASSETS_").lower() for name in variables if name.startswith("JOB_ASSETS_")}
    worries = [
        f"{typed} is not a setting, and is ignored. Did you mean {close[0]}?"
        for typed, name in sorted((names | {name: name for name in in_file}).items())
        if name not in _NAMES and (close := get_close_matches(name, _NAMES, 1, 0.8))
    ]
    for name, value in in_file.items():
        has_password = isinstance(value, str) and without_login(value) != value
        if name in _ONLY_IN_THE_ENVIRONMENT or has_password:
            worries.append(f"Move {name} out of {home.settings_file.name}, to JOB_ASSETS_{name.upper()} in .env.")
        elif isinstance(value, dict):
            # A line that is added at the end of the file belongs to the last table in it.
            worries += [f"Move {key} above [{name}], to the top of the file." for key in value if _is_top_level(key)]
    if worries:
        raise Worry(" ".join(worries))
    return f"{home.settings_file} can be read."


def _is_top_level(name: str) -> bool:
    return name in _NAMES and "_" in name


def check_sections(home: Home) -> str:
    for name, shape in _SECTIONS.items():
        home.section(name, shape)
    retention_cutoffs(home)
    downloads = sum(each.is_on for each in data_sets(home).values())
    return f"They are valid. Feeds that are on: {len(subscriptions(home))}. Data sets that are on: {downloads}."


def check_overrides(home: Home) -> str:
    vocabularies_of(home)
    return f"Files that are used: {len([*home.overrides.glob('*.csv')])}."


def check_disk(home: Home) -> str:
    free = shutil.disk_usage(home.path).free
    said = f"{free / 1e9:,.1f} GB are free under {home.path}."
    if free < _AMPLE_FREE:
        kind = JobAssetsError if free < _LEAST_FREE else Worry
        raise kind(f"{said} A load needs room for its file and for the tables that it rewrites. Free some space.")
    return said


def check_login(home: Home) -> str:
    access = Access.of(home)
    if not access.has_login:
        if access.url:
            raise Worry("JOB_ASSETS_WEB_URL is set but no login is, so others are refused. See docs/team.md.")
        return "There is none, so the web app answers only this machine."
    if not (access.url or "").startswith("https://"):
        raise Worry("Serve it through a proxy with HTTPS, and set JOB_ASSETS_WEB_URL to that. See docs/team.md.")
    return f"Users log in {'by password' if access.has_passwords else 'through the proxy'} at {access.url}."
