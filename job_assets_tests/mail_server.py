"""A real SMTP server on loopback."""

import shlex
import subprocess
from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from job_assets_tests.cluster import free_port
from job_assets_tests.warehouses import program


def certificate_in(folder):
    """The paths of a self-signed certificate for 127.0.0.1, and of its key."""
    certificate, key = folder / "fullchain.pem", folder / "privkey.pem"
    request = shlex.split("req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1")
    openssl = program("openssl", "apt-get install openssl")
    subprocess.run([openssl, *request, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    return certificate, key


class Mailbox:
    def __init__(self):
        self.port, self.messages, self.unknown, self.is_full = free_port(), [], set(), False

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.unknown:
            return f"550 <{address}> is unknown here"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.is_full:
            return "452 No room"
        self.messages.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def take(self):
        taken, self.messages = self.messages, []
        return taken


@contextmanager
def running_mail_server(**options):
    mailbox = Mailbox()
    controller = Controller(
        mailbox, "127.0.0.1", mailbox.port, server_hostname="localhost", ready_timeout=60, **options
    )
    controller.start()
    try:
        yield mailbox
    finally:
        controller.stop()
