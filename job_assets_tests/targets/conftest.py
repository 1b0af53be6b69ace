from job_assets_tests.targets.small_model import star  # noqa: F401
