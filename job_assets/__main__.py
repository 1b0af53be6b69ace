from job_assets.cli import main

main()
