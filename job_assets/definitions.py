"""The Dagster entry point."""

import dagster as dg

from job_assets.core.home import Home
from job_assets.defs.wiring import all_definitions

defs: dg.Definitions = all_definitions(Home.open())
