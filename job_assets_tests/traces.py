"""Looks for a text in files as someone who had them would: unpacked, decoded and in any letter case."""

import gzip
import io
import zipfile

import polars as pl
import zstandard


def unpacked(data):
    return zstandard.decompress(data) if data.startswith(zstandard.FRAME_HEADER) else data


def holds(data, text):
    data = unpacked(data)
    if data.startswith(b"PAR1"):
        data += pl.read_parquet(data).write_ndjson().encode()
    elif data.startswith(b"\x1f\x8b") and holds(gzip.decompress(data), text):
        return True
    elif data.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if any(holds(archive.read(name), text) for name in archive.namelist()):
                return True
    # Where joann@ holds ann@, it is another person's address.
    return text.lower().encode() in data.replace(b"\0", b"").lower().replace(f"jo{text}".encode(), b"")


def files_holding(folder, text):
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return sorted(n for n, path in paths.items() if text in n or (path.is_file() and holds(path.read_bytes(), text)))


def objects_holding(s3, bucket, text):
    """Old versions too."""
    versions = s3.list_object_versions(Bucket=bucket)["Versions"]
    bodies = (
        (v["Key"], s3.get_object(Bucket=bucket, Key=v["Key"], VersionId=v["VersionId"])["Body"]) for v in versions
    )
    return sorted(key for key, body in bodies if holds(body.read(), text))
