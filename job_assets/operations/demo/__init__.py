"""Fictional samples in the real layouts. A module here that has `write(folder)` adds its own."""

from pathlib import Path

from job_assets.core.discovery import modules_of
from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home
from job_assets.ingest.intake import content_id, files_under
from job_assets.ingest.reading.archives import members
from job_assets.storage.erasure_list import ErasureList
from job_assets.storage.ownership import DATA_FOLDERS
from job_assets.storage.store import open_store

_MARK = ".demo"  # lists the ids of the samples


def fresh_demo_home(path: Path) -> Home:
    """Replaces an earlier demo, but never one that holds anything of the user's."""
    if not (path / _MARK).exists() and path.exists() and any(path.iterdir()):
        raise JobAssetsError(f"{path} is not empty and is not a demo. Choose another --home.")
    home = Home.open(path)
    (home.path / _MARK).touch()
    if home.setting("lake_url"):
        raise JobAssetsError("The demo's fictional rows would go into your lake. Run it without JOB_ASSETS_LAKE_URL.")
    store, made = open_store(home), set((home.path / _MARK).read_text().split())
    samples = files_under(home.path / "samples") if (home.path / "samples").exists() else []
    inputs = {Path(key).stem for key in store.keys("raw") if key.endswith(".json")}
    if (inputs | set(map(ErasureList.read(store).identity_of, _ids_of(samples)))) - made:
        raise JobAssetsError(f"The demo in {path} holds inputs of yours. Remove it, or choose another --home.")
    store.delete(key for folder in DATA_FOLDERS for key in store.keys(folder))
    for sample in samples:
        sample.unlink()
    return home


def write_samples(home: Home) -> Path:
    """They are recorded before they are in place, so that a demo that was killed can be replaced."""
    folder = home.path / "samples"
    folder.mkdir(exist_ok=True)
    with home.scratch() as scratch:
        for module in modules_of(__name__):
            if hasattr(module, "write"):
                module.write(scratch)
        (home.path / _MARK).write_text("\n".join(_ids_of(files_under(scratch))))
        for path in files_under(scratch):
            path.rename(folder / path.name)
    return folder


def _ids_of(paths: list[Path]) -> list[str]:
    return [content_id(member.chunks()) for path in paths for member in members(path)]
