"""Brings a data set's files into raw, unless raw already has them as they are published."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby
from pathlib import Path
from urllib.parse import unquote, urlsplit

import msgspec

from job_assets.core.errors import JobAssetsError
from job_assets.core.versions import fingerprint
from job_assets.ingest.downloads.declaration import Remote
from job_assets.ingest.downloads.settings import DataSet
from job_assets.ingest.downloads.site import AbsentError, Site, opened
from job_assets.ingest.feeds.client import Reply
from job_assets.ingest.feeds.declaration import SHAPE_ERRORS, FeedError, PassingError
from job_assets.ingest.feeds.resuming import Part
from job_assets.ingest.intake import Intake, Options, Refused, Taken
from job_assets.storage.lake import Lake
from job_assets.storage.raw import raw_ids

Watch = Callable[[str, int, int | None], None]  # a file's name, the bytes that have come, and how many it has

# What is sent with a 200 in place of a file: a challenge or an error page, or Git LFS's pointer.
_STAND_IN = re.compile(rb"(?i)\s*(<!doctype html|<html|<head|version https://git-lfs)")
_START_BYTES = 4096


class _Held(msgspec.Struct):
    """One downloaded file. Without this record it is only downloaded once more."""

    input_ids: list[str]
    version: str
    conditions: dict[str, str]


@dataclass
class Fetch:
    """What became of one data set."""

    data_set: DataSet
    taken: list[Taken] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    found: set[int] = field(default_factory=set)  # the years that it had files for
    failed_years: set[int] = field(default_factory=set)
    first_year: int | None = None

    @property
    def problem(self) -> str | None:
        if not self.failures:
            return None
        name, page = self.data_set.name, self.data_set.download.page
        remedy = f"Download it in a browser from {page} and run: job-assets load FILE --source {name}"
        return "\n  ".join([f"{name} could not be fetched in full.", *self.failures, remedy])


def fetch(lake: Lake, data_set: DataSet, years: Collection[int] = (), watch: Watch = lambda *_: None) -> Fetch:
    """Without `years`, it takes the newest complete year and what is out of later ones. A failure is an outcome."""
    result = Fetch(data_set)
    with lake.lock(f"download-{data_set.name}"), opened(lake, data_set) as site:
        remotes = sorted(_listed(site, result), key=lambda remote: -remote.year)
        result.failed_years.update(years if result.failures else ())
        result.first_year = remotes[-1].year if remotes else None
        wanted = [remote for remote in remotes if not years or remote.year in years]
        for year, of_year in groupby(wanted, key=lambda remote: remote.year):
            ending = [remote.ends_year for remote in of_year if _is_published(lake, site, remote, result, watch)]
            result.found.update([year] if ending else [])
            if any(ending) and not years:
                break
    return result


def _listed(site: Site, result: Fetch) -> Iterator[Remote]:
    is_empty = True
    try:
        for remote in site.data_set.download.find(site):
            is_empty = False
            yield remote
    except FeedError as error:
        result.failures.append(f"Its list of files: {error}")
    except (*SHAPE_ERRORS, msgspec.DecodeError):
        result.failures.append("Its list of files has another form than expected, so the site may have changed.")
    if is_empty and not result.failures:
        result.failures.append("Its page lists no file: the site may have changed, or refuses this program.")


def _is_published(lake: Lake, site: Site, remote: Remote, result: Fetch, watch: Watch) -> bool:
    name = _name_of(remote)
    try:
        taken = _into_raw(lake, site, remote, partial(watch, name))
    except JobAssetsError as error:
        if not (isinstance(error, AbsentError) and remote.may_be_absent):
            result.failures.append(f"{remote.url}: {error}")
            result.failed_years.add(remote.year)
        return not remote.may_be_absent
    if any(each.filed_by for each in taken):
        result.taken += (replace(each, filed_by="its publisher") if each.filed_by else each for each in taken)
    else:
        result.unchanged.append(name)
    return True


def _name_of(remote: Remote) -> str:
    name = remote.name or unquote(urlsplit(remote.url).path.rpartition("/")[2])
    return re.sub(r"[^\w .-]", "_", name, flags=re.ASCII)[-200:].lstrip(". ") or "download"


def _into_raw(lake: Lake, site: Site, remote: Remote, watch: Callable[[int, int | None], None]) -> list[Taken]:
    source, name = site.data_set.source, _name_of(remote)
    # By name, since a file keeps that when it moves to another folder.
    file_id = fingerprint(f"{remote.year} {name}")
    key = f"downloads/{source.name}/{file_id}.json"
    held = lake.read(key, _Held)
    if held and not set(held.input_ids) <= set().union(*raw_ids(lake, source.name).values()):
        held = None
    if held and remote.version and held.version == remote.version:
        return []
    # Unlike a scratch folder of one process, this outlives a run that is killed.
    folder = lake.home.path / "scratch" / "downloads"
    folder.mkdir(parents=True, exist_ok=True)
    part = Part(folder / f"{source.name}-{file_id}", held.conditions if held and not remote.version else {}, watch)
    reply = _whole(site, remote.url, part)
    if reply.status == 304:
        part.discard()
        return []
    file = part.path.replace(site.scratch / name)
    part.discard()
    try:
        _check(file, remote)
        options = Options(source, str(remote.year), remote.published_at)
        outcomes = Intake(lake, options).take([file])
    finally:
        file.unlink()
    for refused in (each for each in outcomes if isinstance(each, Refused) and not each.is_harmless):
        raise FeedError(f"{refused.file} was refused. {refused.reason}")
    taken = [each for each in outcomes if isinstance(each, Taken)]
    lake.write(key, _Held([each.raw.id for each in taken], remote.version, reply.validators))
    return taken


def _whole(site: Site, url: str, part: Part) -> Reply:
    """Attempts that bring the file further do not count against it."""
    while True:
        before = part.size
        try:
            return site.get(url, part, part.known)
        except PassingError as error:
            if "Range" not in part.headers():
                raise
            if part.size <= before:
                raise PassingError(f"{error} The next fetch goes on from byte {part.size:,}.") from error


def _check(file: Path, remote: Remote) -> None:
    with file.open("rb") as stream:
        start, size = stream.read(_START_BYTES), file.stat().st_size
    if file.suffix != ".html" and _STAND_IN.match(start):
        raise FeedError("A page came in place of the file, so the site may refuse this program.")
    if size < _START_BYTES and b"\n" not in start.strip(b"\r\n\0") and not start.startswith((b"PK", b"<")):
        raise AbsentError("The file has no rows.")
    if remote.size not in (None, size):
        raise FeedError(f"{size:,} bytes came, where the index says {remote.size:,}. Try again later.")
