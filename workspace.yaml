load_from:
  - python_module:
      module_name: job_assets.definitions
      location_name: job_assets
