"""Fictional samples in the real layouts. A module here that has `write(folder)` adds its own."""

import shutil
from pathlib import Path

from job_assets.discovery import modules_of
from job_assets.errors import JobAssetsError
from job_assets.home import Home

_MARK = ".demo"


def fresh_demo_home(path: Path) -> Home:
    """Replaces an earlier demo, but never one that holds anything of the user's."""
    if (path / _MARK).exists():
        made = set((path / _MARK).read_text().split())
        if {record.stem for record in path.glob("lake/raw/*/*/*.json")} - made:
            raise JobAssetsError(f"The demo in {path} holds inputs of yours. Remove it, or choose another --home.")
        for name in ("lake", "samples"):
            shutil.rmtree(path / name, ignore_errors=True)
    elif path.exists() and any(path.iterdir()):
        raise JobAssetsError(f"{path} is not empty and is not a demo. Choose another --home.")
    home = Home.open(path)
    (home.path / _MARK).touch()
    return home


def write_samples(folder: Path) -> Path:
    from job_assets.ingest.intake import content_id, files_under
    from job_assets.reading.archives import members

    folder.mkdir()
    for module in modules_of(__name__):
        if hasattr(module, "write"):
            module.write(folder)
    ids = (content_id(member.chunks()) for path in files_under(folder) for member in members(path))
    (folder.parent / _MARK).write_text("\n".join(ids))
    return folder
