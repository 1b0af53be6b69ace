import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress

import httpx
import pytest

from job_assets_tests.cluster import JOB_ASSETS, free_port
from job_assets_tests.serve.web.serving import until


def answers(port, path):
    with suppress(httpx.TransportError):
        return httpx.get(f"http://127.0.0.1:{port}{path}", trust_env=False).is_success


def processes(*selection):
    """Those that still run."""
    listed = subprocess.run(["ps", "-o", "pid=,stat=", *map(str, selection)], capture_output=True, text=True).stdout
    return [int(pid) for pid, state in map(str.split, listed.splitlines()) if not state.startswith("Z")]


@contextmanager
def running_up():
    web, dagster = free_port(), free_port()
    command = [*JOB_ASSETS, "up", "--port", str(dagster), "--web-port", str(web)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            until(lambda: process.poll() is not None or answers(web, "/"))
            (child,) = processes("--ppid", process.pid)
            yield process, child, web, dagster
        finally:
            process.terminate()


linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it lists processes with the options of procps")


@linux_only
def test_up_serves_both_quietly_and_leaves_nothing_running(warehouse):
    with running_up() as (process, child, web, dagster):
        until(lambda: answers(dagster, "/server_info"))
        assert len(processes("--sid", child)) > 2
        process.terminate()
        output = process.communicate()[0]
    assert process.returncode == 0
    assert [line.split(":")[0] for line in output.splitlines()[:-1]] == [
        "Web app",
        "Dagster UI",
        "Inbox",
        "Dagster log",
    ]
    assert f"http://127.0.0.1:{web}" in output
    assert f"http://127.0.0.1:{dagster}" in output
    until(lambda: not processes("--sid", child))


@linux_only
def test_up_ends_with_dagster_and_names_its_log(warehouse):
    with running_up() as (process, child, _, _):
        os.kill(child, signal.SIGKILL)
        output = process.communicate()[0]
    assert process.returncode == 1
    assert f"Dagster stopped with exit code -9. The end of {warehouse.home.path}/dagster/up.log" in output


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGHUP])
def test_web_stops_quietly_on_ctrl_c_and_when_its_terminal_closes(warehouse, number):
    port = free_port()
    with subprocess.Popen(
        [*JOB_ASSETS, "web", "--port", str(port)],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as process:
        until(lambda: process.poll() is not None or answers(port, "/"))
        process.send_signal(number)
        assert (process.communicate()[1], process.returncode) == (b"", 0)


def test_a_taken_port_is_refused_with_the_option_that_changes_it(warehouse):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = warehouse.run("up", "--web-port", taken.getsockname()[1])
    assert (result.exit_code, "Choose another with --web-port" in result.output) == (1, True)
