"""Erases the saved searches and the tokens that hold a forgotten address."""

from job_assets.core.errors import JobAssetsError
from job_assets.ingest.erasure.selections import People
from job_assets.operations.privacy.outcome import Outcome
from job_assets.serve.access.credentials import erase_tokens
from job_assets.serve.watches.saved import FILES_LOCK, FOLDER, remove
from job_assets.storage.lake import Lake

_SETTINGS = ("digest_to", "web_passwords")


def erase_from_users(lake: Lake, people: People, outcome: Outcome) -> None:
    def names_someone(text: str) -> bool:
        return people.scrubbed(text) != text

    if watches := remove(lake, lambda watch: watch.names_someone(people.scrubbed)):
        outcome.count("saved searches", watches)
    with lake.lock(FILES_LOCK):
        lake.store.purge(FOLDER)
    if tokens := erase_tokens(lake.home, names_someone):
        outcome.count("tokens", tokens)
    for name in _SETTINGS:
        if names_someone(lake.home.setting(name) or ""):
            raise JobAssetsError(f"The setting JOB_ASSETS_{name.upper()} holds the address. Take it out by hand.")
