"""The Dagster entry point."""

import dagster as dg

from job_assets.assets.wiring import all_definitions
from job_assets.home import Home

defs: dg.Definitions = all_definitions(Home.open())
