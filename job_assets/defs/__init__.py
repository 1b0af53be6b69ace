"""Factories that turn sources and tables into Dagster's assets, checks, schedules and sensors.

A module here that has `definitions(home) -> Definitions` is part of the project's definitions.
"""

import warnings

import dagster as dg

# Partitioned checks are in preview, and are tested against the Dagster versions that this package allows.
warnings.filterwarnings("ignore", category=dg.PreviewWarning)
warnings.filterwarnings("ignore", category=dg.BetaWarning)
