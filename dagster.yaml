# For `dagster dev` without DAGSTER_HOME. `job-assets up` uses the instance in the home instead.
telemetry:
  enabled: false
nux:
  enabled: false
concurrency:
  runs:
    max_concurrent_runs: 2
