"""Times whole processes, as a user would run them."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from job_assets.cli.output import print_rows

CHECKOUT = Path(__file__).resolve().parents[1]
SHARED = CHECKOUT.parent / "shared"
INPUTS = Path(tempfile.gettempdir()) / "job-assets-benchmarks"
JOB_ASSETS = [sys.executable, "-m", "job_assets"]
_ON_ANOTHER_DAY = """
import datetime, importlib, importlib.util
from job_assets.cli import main

package = "job_assets.core" if importlib.util.find_spec("job_assets.core") else "job_assets"
clock = importlib.import_module(f"{{package}}.clock")
now = clock.now
clock.now = lambda: now() - datetime.timedelta({})
main()
"""


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_mb: int


def timed(command: Sequence[object], environment: Mapping[str, object] | None = None) -> Timing:
    variables = {**os.environ, **{name: str(value) for name, value in (environment or {}).items()}}
    start = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), env=variables, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return Timing(time.perf_counter() - start, usage.ru_maxrss // 1024)


def job_assets(home: Path, *arguments: object, checkout: Path = CHECKOUT, days_ago: int = 0) -> Timing:
    """`checkout` may be that of another commit."""
    start = ["-c", _ON_ANOTHER_DAY.format(days_ago)] if days_ago else ["-m", "job_assets"]
    return timed([sys.executable, "-P", *start, *arguments], {"JOB_ASSETS_HOME": home, "PYTHONPATH": checkout})


def checkouts(against: Path | None) -> dict[str, Path]:
    """This one, and the one that `--against` names."""
    return {"this checkout": CHECKOUT, **({against.name: against.resolve()} if against else {})}


def bytes_in(folder: Path, but_for: Collection[Path] = ()) -> int:
    """A file with several names counts once."""
    files = (path.stat() for path in folder.rglob("*") if path.is_file() and path not in but_for)
    return sum({file.st_ino: file.st_size for file in files}.values())


def big_input(kind: str, rows: int) -> Path:
    """The real samples scaled up, made once. The name holds no year, so a load must find that in the rows."""
    path = INPUTS / f"{kind}-{rows}.{'jsonl' if kind == 'ads' else 'csv'}"
    if not path.exists():
        INPUTS.mkdir(exist_ok=True)
        draft = path.with_suffix(f".{os.getpid()}")
        subprocess.run([sys.executable, SHARED / "bin/make-big-input", kind, str(rows), draft], check=True)
        draft.rename(path)
    return path


def print_timings(timings: Mapping[str, Timing]) -> None:
    """The first is ours. The last column says how many times as long each takes."""
    ours = next(iter(timings.values())).seconds
    rows = [(name, round(t.seconds, 2), t.peak_mb, round(t.seconds / ours, 2)) for name, t in timings.items()]
    print_rows(["", "seconds", "peak MB", "against the first"], rows)
