"""Edits the settings file, and keeps its comments."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from job_assets.core.home import Home


def settings_document(home: Home) -> Any:
    import tomlkit

    return tomlkit.parse(home.settings_file.read_text(encoding="utf-8-sig"))


@contextmanager
def edited(home: Home) -> Iterator[Any]:
    """The file is replaced whole, and only if the edit raises nothing."""
    import tomlkit
    from filelock import FileLock

    with FileLock(home.path / "locks" / "settings.lock"), home.scratch() as scratch:
        home.section("feeds", dict[str, dict[str, Any]])
        document = settings_document(home)
        yield document
        (scratch / "settings").write_text(tomlkit.dumps(document), encoding="utf-8")
        (scratch / "settings").replace(home.settings_file)


def table_in(document: Any, name: str, section: str = "feeds") -> Any:
    import tomlkit

    if section not in document:
        document[section] = tomlkit.table(is_super_table=True)
    if name not in document[section]:
        document[section][name] = tomlkit.table()
    return document[section][name]


def extended(listed: Any, boards: Sequence[str]) -> Any:
    """tomlkit indexes an array anew for each item that it gains, so all but the first are added as text."""
    import tomlkit

    if not boards:
        return listed
    listed.append(boards[0])
    items = [tomlkit.string(board).as_string() for board in boards]
    before, _, after = listed.as_string().rpartition(items[0])
    return tomlkit.array(before + ",\n    ".join(items) + after)
