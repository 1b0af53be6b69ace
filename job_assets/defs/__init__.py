"""Turns the sources and tables into Dagster's assets, checks, schedules and sensors.

A module here that has `definitions(home) -> Definitions` is part of the project's definitions. The modules `events`,
`steps`, `staging_events`, `feed_events` and `runs` do not import Dagster, so that a command can work while it loads.
"""
