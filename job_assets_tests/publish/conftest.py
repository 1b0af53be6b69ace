from job_assets_tests.publish.small_model import star  # noqa: F401
