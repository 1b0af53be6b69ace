"""moto's AWS server on loopback, and fixtures for it."""

import logging
import os
from contextlib import contextmanager
from uuid import uuid4

import pytest


def aws_environment(endpoint):
    """Under these variables every AWS client talks to `endpoint` alone, with dummy credentials."""
    return {
        "AWS_ENDPOINT_URL": endpoint,
        "AWS_ACCESS_KEY_ID": "testing",
        "AWS_SECRET_ACCESS_KEY": "testing",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
    }


@contextmanager
def aws_server():
    """Yields the endpoint. Servers in one process share their state."""
    from moto.server import ThreadedMotoServer

    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    try:
        yield f"http://127.0.0.1:{server.get_host_and_port()[1]}"
    finally:
        server.stop()


def aws_client(service, endpoint):
    import boto3

    credentials = {"aws_access_key_id": "testing", "aws_secret_access_key": "testing"}
    return boto3.client(service, "us-east-1", endpoint_url=endpoint, **credentials)


@pytest.fixture(scope="session")
def aws_endpoint():
    with aws_server() as endpoint:
        yield endpoint


@pytest.fixture
def aws(aws_endpoint, monkeypatch):
    """The endpoint, with the environment pointing at it."""
    for name, value in aws_environment(aws_endpoint).items():
        monkeypatch.setenv(name, value)
    return aws_endpoint


@pytest.fixture
def bucket(aws):
    """The name of a new, empty bucket."""
    name = f"bucket-{uuid4().hex}"
    aws_client("s3", aws).create_bucket(Bucket=name)
    return name
