"""The databases that this lake is published to. They are remembered, so that an erasure reaches each of them."""

from contextlib import suppress
from dataclasses import replace
from uuid import uuid4

import msgspec
from cryptography.fernet import Fernet, InvalidToken

from job_assets.core.errors import JobAssetsError
from job_assets.core.files import write_whole
from job_assets.core.home import Home
from job_assets.core.versions import fingerprint
from job_assets.storage import audit
from job_assets.storage.lake import Lake
from job_assets.storage.manifest import read_manifest
from job_assets.targets.outcome import Outcome
from job_assets.targets.server import Address

URL_SETTINGS = ("warehouse_url", "redshift_url")
_FOLDER = "published/targets"
_IDENTITY_KEY = "published/lake.json"


class _Target(msgspec.Struct):
    scheme: str
    parameters: dict[str, str]
    # Encrypted with a key that stays in the home, so the lake and its backups do not give the password away.
    secrets: str


class _Identity(msgspec.Struct):
    id: str


def configured(home: Home) -> list[Address]:
    return [Address.parse(url) for url in map(home.setting, URL_SETTINGS) if url]


def remembered(lake: Lake) -> list[Address]:
    current = {str(address): address for address in configured(lake.home)}
    found = []
    for target in filter(None, (lake.read(key, _Target) for key in lake.store.keys(_FOLDER))):
        address = Address(target.scheme, target.parameters)
        # Restored into another home, a target is left to the settings, PGPASSWORD or ~/.pgpass.
        with suppress(InvalidToken):
            address = replace(address, secrets=msgspec.json.decode(_cipher(lake).decrypt(target.secrets)))
        found.append(current.get(str(address), address))
    return sorted(found, key=str)


def drop(lake: Lake, address: Address) -> None:
    if _key(address) not in lake.store.keys(_FOLDER):
        raise JobAssetsError(f"{address} is not a target. `job-assets targets` lists them.")
    lake.store.delete([_key(address)])
    audit.record(lake, "drop target", target=str(address))


def publish(lake: Lake, address: Address, is_full: bool = False) -> Outcome:
    """`is_full` sends every row, whatever the target is believed to hold."""
    from job_assets.targets.postgres import publish_to_postgres
    from job_assets.targets.redshift import publish_to_redshift

    if read_manifest(lake).committed_at is None:
        raise JobAssetsError(
            "The warehouse is empty, so there is nothing to publish. Fill it with `job-assets load FILE`."
        )

    def remember() -> None:
        secrets = _cipher(lake).encrypt(msgspec.json.encode(address.secrets)).decode()
        lake.write(_key(address), _Target(address.scheme, address.parameters, secrets))

    send = publish_to_redshift if address.scheme == "redshift" else publish_to_postgres
    try:
        outcome = send(lake, address, lake_id(lake), is_full, remember)
    except JobAssetsError as error:
        audit.record(lake, "publish", target=str(address), failure=str(error))
        raise
    audit.record(lake, "publish", target=str(address), written=outcome.written, deleted=outcome.deleted)
    return outcome


def update_all(lake: Lake) -> list[str]:
    """Publishes to every remembered target. Returns a message for each that is still behind."""
    failures = []
    for address in remembered(lake):
        try:
            publish(lake, address)
        except JobAssetsError as error:
            failures.append(
                f"{address} was not brought up to date. {error} Then run `job-assets publish` with its URL, or, "
                f"if that database is gone, `job-assets targets --drop {address}`."
            )
    return failures


def _key(address: Address) -> str:
    return f"{_FOLDER}/{fingerprint(str(address))}.json"


def lake_id(lake: Lake) -> str:
    with lake.lock("publish-identity"):
        identity = lake.read(_IDENTITY_KEY, _Identity)
        if identity is None:
            lake.write(_IDENTITY_KEY, identity := _Identity(uuid4().hex))
    return identity.id


def _cipher(lake: Lake) -> Fernet:
    path = lake.home.path / "targets.key"
    with lake.lock("publish-identity"):
        if not path.exists():
            write_whole(path, Fernet.generate_key(), 0o600)
    return Fernet(path.read_bytes())
