"""`doctor`."""

from dataclasses import astuple

import click

from job_assets.cli.output import format_option, print_rows, printable
from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home


@click.command()
@format_option
def doctor(output_format: str) -> None:
    """Check the home, the settings, the disk and each configured server, and say what to do. Fails if any fails."""
    from job_assets.operations.doctor.examining import examine

    findings = []
    for finding in examine(Home.open()):
        findings.append(finding)
        if output_format == "table":  # as they come, and whole: a table would cut a remedy short
            click.echo(f"{finding.state:8} {finding.check:19} {printable(finding.detail)}")
    if output_format != "table":
        print_rows(["check", "state", "detail"], map(astuple, findings), output_format)
    if failing := [finding.check for finding in findings if finding.state == "failing"]:
        raise JobAssetsError(f"Failing: {', '.join(dict.fromkeys(failing))}.")
