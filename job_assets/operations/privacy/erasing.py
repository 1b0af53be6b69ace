"""`forget` and retention. Every step goes by what it finds, so running either again finishes a killed run."""

from datetime import datetime
from typing import Annotated

import msgspec
from dateutil.relativedelta import relativedelta

from job_assets.core import clock
from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home
from job_assets.core.model.jboard import ALERT_SUBSCRIPTIONS
from job_assets.ingest.erasure.addresses import the_address
from job_assets.ingest.erasure.selections import Expired, People, Selection
from job_assets.ingest.inbox import all_inboxes
from job_assets.ingest.registry import sources
from job_assets.operations.backups.destination import BACKUP_LOCK, Destination, known_destinations
from job_assets.operations.privacy.dropped_files import erase_from_inbox
from job_assets.operations.privacy.lake_files import destroy_superseded, erase_from_raw, rebuild
from job_assets.operations.privacy.outcome import Outcome
from job_assets.operations.privacy.run_history import erase_from_run_history
from job_assets.operations.privacy.users import erase_from_users
from job_assets.serve.search.generations import CURRENT, index_store
from job_assets.serve.search.indexing import update_index
from job_assets.serve.web.lookups import delete_old_lookups
from job_assets.storage import audit
from job_assets.storage.erasure_list import ERASURE_LIST_LOCK, ErasureList
from job_assets.storage.lake import Lake
from job_assets.targets.targets import update_all
from job_assets.warehouse.snapshot import Snapshot

DEFAULT_YEARS = {"alert_subscriptions": 2}
_UNFINISHED_RETENTION = "privacy/unfinished-retention"  # lists the subscriptions that it takes


class Retention(msgspec.Struct, forbid_unknown_fields=True):
    """[retention] in the settings file."""

    years: dict[str, Annotated[int, msgspec.Meta(ge=0, le=100)]] = {}  # by table; 0 keeps its records for good
    dry_run: bool = False


def forget(lake: Lake, email: str) -> Outcome:
    address, outcome = the_address(email), Outcome()
    with lake.lock(ERASURE_LIST_LOCK):
        erasures = ErasureList.read(lake.store)
        subject = erasures.add(address)[:16]
        erasures.write(lake.store)
    audit.record(lake, "forget requested", subject=subject)
    # Before the backups, so that none that is taken meanwhile brings a saved search back.
    with outcome.attempt("Saved searches and tokens"):
        erase_from_users(lake, People(erasures.holds), outcome)
    _erase(lake, People(erasures.holds), outcome)
    with outcome.attempt("The search index and the web app's files"):
        delete_old_lookups(Snapshot(lake))
        if index_store(lake.home).read(CURRENT):
            update_index(lake)
    with outcome.attempt("Dagster's storage"):
        erase_from_run_history(lake.home, address)
    audit.record(lake, "forget", subject=subject, records=outcome.records, unreached=outcome.unreached)
    return outcome


def retention_cutoffs(home: Home) -> dict[str, datetime]:
    chosen = home.section("retention", Retention).years
    private = {kind.table.name for source in sources().values() for kind in source.kinds if kind.table.private}
    if unknown := chosen.keys() - private:
        raise JobAssetsError(
            f"Correct [retention] in {home.settings_file}: {min(unknown)} is not one of {', '.join(sorted(private))}."
        )
    years = DEFAULT_YEARS | chosen
    return {table: clock.now() - relativedelta(years=count) for table, count in years.items() if count}


def apply_retention(lake: Lake, is_dry_run: bool = False) -> Outcome:
    cutoffs = retention_cutoffs(lake.home)
    expired, found = Expired(cutoffs, _ended_subscriptions(lake, cutoffs)), Outcome(is_dry_run=True)
    _erase(lake, expired, found)
    is_dry_run |= lake.home.section("retention", Retention).dry_run
    if is_dry_run or not (found.files or lake.store.read(_UNFINISHED_RETENTION) is not None):
        found.is_dry_run = is_dry_run
        return found
    lake.store.write(_UNFINISHED_RETENTION, "\n".join(expired.ended).encode())
    outcome = Outcome()
    _erase(lake, expired, outcome)
    audit.record(lake, "retention", older_than=expired.cutoffs, records=outcome.records, unreached=outcome.unreached)
    if not outcome.unreached:
        lake.store.delete([_UNFINISHED_RETENTION])
    return outcome


def _ended_subscriptions(lake: Lake, cutoffs: dict[str, datetime]) -> set[str]:
    """Their older records say that they are active. Those of an unfinished run may have left the star already."""
    with Snapshot(lake).connect([ALERT_SUBSCRIPTIONS]) as connection:
        query = "SELECT id FROM alert_subscriptions WHERE NOT is_active OR removed_on < $1"
        ended = {id_ for (id_,) in connection.execute(query, [cutoffs.get(ALERT_SUBSCRIPTIONS.name)]).fetchall()}
    return ended | set((lake.store.read(_UNFINISHED_RETENTION) or b"").decode().splitlines())


def _erase(lake: Lake, selection: Selection, outcome: Outcome) -> None:
    # No backup may copy raw while it changes, and no load may read the inbox.
    with lake.lock(BACKUP_LOCK):
        with lake.lock("raw"):
            with outcome.attempt("Raw"):
                erase_from_raw(lake, selection, outcome)
            with outcome.attempt("The inbox"):
                for inbox in all_inboxes(lake.home):
                    erase_from_inbox(lake, inbox, selection, outcome)
        for url in known_destinations(lake):
            with outcome.attempt(f"The backup in {url}"):
                Destination(lake, url).erase(selection, outcome)
    if not outcome.is_dry_run:
        with outcome.attempt("The star"):
            rebuild(lake, selection)
        with outcome.attempt("Superseded files"):
            destroy_superseded(lake, selection)
        outcome.unreached += update_all(lake)
