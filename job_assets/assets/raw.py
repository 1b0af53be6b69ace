"""A raw asset for each source."""

import dagster as dg

from job_assets.assets.conventions import partitions_of, raw_key, rows_metadata
from job_assets.home import Home
from job_assets.ingest.declaration import Source
from job_assets.lake import Lake
from job_assets.lake.raw import read_units
from job_assets.sources import sources

LISTED_INPUTS = 50


def raw_asset(home: Home, source: Source) -> dg.AssetsDefinition:
    @dg.asset(
        key=raw_key(source),
        group_name="raw",
        partitions_def=partitions_of(source.period),
        description=f"{source.description} Each input as it arrived, filed by {source.period.value}.",
        kinds={"file"},
    )
    def raw(context: dg.AssetExecutionContext) -> dg.MaterializeResult[None]:
        units = read_units(Lake(home), source.name, context.partition_key)
        listed = [
            {"file": unit.file, "layout": unit.layout, "bytes": unit.size, "observed_at": unit.observed_at}
            for unit in units[:LISTED_INPUTS]
        ]
        sizes = {"inputs": len(units), "bytes": sum(unit.size for unit in units)}
        return dg.MaterializeResult(metadata={**sizes, "files": rows_metadata(listed)})

    return raw


def definitions(home: Home) -> dg.Definitions:
    return dg.Definitions(assets=[raw_asset(home, source) for source in sources().values()])
