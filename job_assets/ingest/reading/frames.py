"""A pandas or Polars frame as a file, since raw holds bytes."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

if TYPE_CHECKING:
    import pandas as pd


def as_path(data: "pd.DataFrame | pl.DataFrame | str | PathLike[str]", folder: Path, name: str) -> Path:
    if isinstance(data, str | PathLike):
        return Path(data).expanduser()
    path = folder / Path(name).name
    if isinstance(data, pl.DataFrame):
        data.write_parquet(path)
    else:
        # Unlike Parquet, JSON takes a column that mixes numbers and text. An index without a name only counts rows.
        data.reset_index(drop=not any(data.index.names)).to_json(
            path, orient="records", lines=True, date_format="iso", default_handler=str, compression=None
        )
    return path
