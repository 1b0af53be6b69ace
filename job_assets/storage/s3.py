"""A store under s3://, on AWS or any compatible endpoint. Only a home that names one imports this."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from boto3.exceptions import Boto3Error
from botocore.exceptions import BotoCoreError, ClientError, NoCredentialsError

from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home
from job_assets.storage.cache import FileCache
from job_assets.storage.store import KeyFilter, any_key

_KEYS_PER_DELETE = 1000  # S3's limit
_CREDENTIALS = ("aws_access_key_id", "aws_secret_access_key", "aws_session_token")


class S3Settings(msgspec.Struct, forbid_unknown_fields=True):
    """[s3] in the settings file."""

    endpoint_url: str | None = None
    region: str | None = None
    encryption: Literal["AES256", "aws:kms", "bucket-default"] = "AES256"
    kms_key_id: str | None = None
    cache_mb: Annotated[int, msgspec.Meta(ge=0)] = 10_000

    @property
    def encryption_arguments(self) -> dict[str, str]:
        if self.kms_key_id:
            return {"ServerSideEncryption": "aws:kms", "SSEKMSKeyId": self.kms_key_id}
        return {} if self.encryption == "bucket-default" else {"ServerSideEncryption": self.encryption}


def s3_client(home: Home) -> Any:
    """Credentials come from the environment or `.env`, else from wherever boto3 finds them."""
    settings, variable = home.section("s3", S3Settings), home.environment
    endpoint = settings.endpoint_url or variable("AWS_ENDPOINT_URL_S3") or variable("AWS_ENDPOINT_URL")
    _refuse_login(endpoint or "")
    return _client(
        os.getpid(),  # a forked worker must not share its parent's connections
        endpoint_url=endpoint,
        region_name=settings.region or variable("AWS_REGION") or variable("AWS_DEFAULT_REGION"),
        profile_name=variable("AWS_PROFILE"),
        **{name: variable(name.upper()) for name in _CREDENTIALS},
    )


def _refuse_login(url: str) -> None:
    """S3 has no use for one, and every message about a store quotes its address."""
    if re.match(r"\w+://[^/@]*(:.*)?@", url):
        raise JobAssetsError("An S3 address takes no login. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY instead.")


@cache
def _client(_process: int, **options: Any) -> Any:
    from dagster_aws.s3 import S3Resource

    # None, unlike the resource's default, lets AWS_CA_BUNDLE name a private endpoint's certificate.
    return S3Resource(**options, verify=None).get_client()


class S3Store:
    def __init__(self, home: Home, url: str, lists: KeyFilter = any_key) -> None:
        _refuse_login(url)
        self.home, self.url, self.lists = home, url.rstrip("/"), lists
        self.bucket, _, folder = self.url.removeprefix("s3://").partition("/")
        self.prefix = f"{folder}/" if folder else ""
        settings = home.section("s3", S3Settings)
        self._encryption = settings.encryption_arguments
        with self._explained():
            self._s3 = s3_client(home)
        self._cache = FileCache(home, f"{self._s3.meta.endpoint_url} {self.url}", settings.cache_mb << 20)

    def keys(self, folder: str) -> list[str]:
        return list(self.stamps(folder))

    def stamps(self, folder: str) -> dict[str, str]:
        listed = self._listed("list_objects_v2", "Contents", folder)
        # Consoles make an empty object to show a folder.
        return dict(sorted((key, f"{e['Size']}-{e['ETag']}") for key, e in listed if key and not key.endswith("/")))

    def modified(self, key: str) -> float:
        with self._explained():
            return float(self._s3.head_object(Bucket=self.bucket, Key=self.prefix + key)["LastModified"].timestamp())

    def read(self, key: str) -> bytes | None:
        with suppress(FileNotFoundError), self._explained():
            return bytes(self._s3.get_object(Bucket=self.bucket, Key=self.prefix + key)["Body"].read())
        return None

    def write(self, key: str, data: bytes) -> None:
        with self._explained():
            self._s3.put_object(Bucket=self.bucket, Key=self.prefix + key, Body=data, **self._encryption)

    def put(self, path: Path, key: str) -> None:
        with self._explained():
            self._s3.upload_file(str(path), self.bucket, self.prefix + key, dict(self._encryption))
        path.unlink()

    def copy(self, key: str, new_key: str) -> None:
        source = {"Bucket": self.bucket, "Key": self.prefix + key}
        with self._explained():
            self._s3.copy(source, self.bucket, self.prefix + new_key, dict(self._encryption))

    def fetch(self, key: str) -> Path:
        return self._cache.path_of(key, self.download)

    def download(self, key: str, path: Path, version: str | None = None) -> None:
        with self._explained():
            self._s3.download_file(self.bucket, self.prefix + key, str(path), {"VersionId": version} if version else {})

    def delete(self, keys: Iterable[str]) -> None:
        keys = list(keys)
        self._delete([{"Key": self.prefix + key} for key in keys])
        self._cache.drop(keys)

    def purge(self, folder: str) -> None:
        self.delete_versions(self.old_versions(folder))
        for key, upload in self._listed("list_multipart_uploads", "Uploads", folder):
            with self._explained():
                self._s3.abort_multipart_upload(Bucket=self.bucket, Key=self.prefix + key, UploadId=upload["UploadId"])

    def refresh_cache(self, purged_at: str) -> None:
        self._cache.refresh(purged_at, self.keys)

    def old_versions(self, folder: str) -> list[tuple[str, str]]:
        """The key and id of everything that a versioned bucket keeps after it was overwritten or deleted."""
        with self._explained():
            if "Status" not in self._s3.get_bucket_versioning(Bucket=self.bucket):
                return []
        listed = self._listed("list_object_versions", "Versions", folder)
        return [(key, entry["VersionId"]) for key, entry in listed if not entry["IsLatest"]]

    def delete_versions(self, versions: Iterable[tuple[str, str]]) -> None:
        self._delete([{"Key": self.prefix + key, "VersionId": version} for key, version in versions])

    def _listed(self, operation: str, field: str, folder: str) -> list[tuple[str, dict[str, Any]]]:
        prefix = f"{self.prefix}{folder}/" if folder else self.prefix
        with self._explained():
            pages = self._s3.get_paginator(operation).paginate(Bucket=self.bucket, Prefix=prefix)
            found = [(entry["Key"].removeprefix(self.prefix), entry) for page in pages for entry in page.get(field, ())]
        return [(key, entry) for key, entry in found if self.lists(key)]

    def _delete(self, objects: list[dict[str, str]]) -> None:
        for start in range(0, len(objects), _KEYS_PER_DELETE):
            with self._explained():
                request = {"Objects": objects[start : start + _KEYS_PER_DELETE], "Quiet": True}
                # The reply is a success even when some objects were refused.
                for refusal in self._s3.delete_objects(Bucket=self.bucket, Delete=request).get("Errors", ()):
                    raise JobAssetsError(
                        f"{self.url} refused to delete a file ({refusal['Code']}). Check its permissions and locks."
                    )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except NoCredentialsError as error:
            raise JobAssetsError(
                f"There are no credentials for {self.url}. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY."
            ) from error
        except (Boto3Error, BotoCoreError, ClientError, ValueError) as error:
            if isinstance(error, ClientError) and error.response["Error"]["Code"] in ("NoSuchKey", "404"):
                raise FileNotFoundError(f"A file is missing from {self.url}") from error
            raise JobAssetsError(
                f"Cannot use {self.url}: {str(error).rstrip('.')}. Check the bucket, the credentials and [s3]."
            ) from error
