"""Who has been forgotten, as keyed hashes, and which input each rewritten inbox file stands for."""

import hmac
import secrets

import msgspec

from job_assets.storage.store import Store

_KEY = "privacy/erasures.json"
# Held to change the list, and from reading it until an input that was filtered by it is in raw.
ERASURE_LIST_LOCK = "erasure-list"


class ErasureList(msgspec.Struct):
    # By the key that they were made with. There is more than one only where two lists have been joined.
    hashes: dict[str, set[str]] = {}
    # The id of a rewritten file's bytes, and the id of the input that it was before.
    identities: dict[str, str] = {}

    @classmethod
    def read(cls, store: Store) -> "ErasureList":
        return msgspec.json.decode(store.read(_KEY) or b"{}", type=cls)

    def write(self, store: Store) -> None:
        store.write(_KEY, msgspec.json.encode(self, order="deterministic"))

    def add(self, address: str) -> str:
        """Returns the hash."""
        key = min(self.hashes, default=None) or secrets.token_hex(32)
        self.hashes.setdefault(key, set()).add(_hashed(key, address))
        return _hashed(key, address)

    def holds(self, address: str) -> bool:
        return any(_hashed(key, address) in hashes for key, hashes in self.hashes.items())

    def joined(self, other: "ErasureList") -> "ErasureList":
        keys = self.hashes.keys() | other.hashes
        hashes = {key: self.hashes.get(key, set()) | other.hashes.get(key, set()) for key in keys}
        return ErasureList(hashes, other.identities | self.identities)

    def identity_of(self, content_id: str) -> str:
        return self.identities.get(content_id, content_id)


def _hashed(key: str, address: str) -> str:
    return hmac.digest(bytes.fromhex(key), address.encode(errors="replace"), "sha256").hex()
