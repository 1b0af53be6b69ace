"""Drives Firefox by WebDriver BiDi, since Playwright can drive only a build of its own."""

import json
import subprocess
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from job_assets_tests.cluster import wait_for
from job_assets_tests.warehouses import program

ENTER = "\ue007"
# Firefox never uses a proxy for loopback, so one that does not exist keeps its own services off the network.
_PREFERENCES = {
    "network.proxy.type": 1,
    "network.proxy.socks": "127.0.0.1",
    "network.proxy.socks_port": 9,
    "network.proxy.socks5_remote_dns": True,
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.dns.disabled": True,
}


class Tab:
    def __init__(self, socket, base_url):
        self._socket, self._base_url, self._ids = socket, base_url, count()
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.create", type="tab")["context"]

    def _send(self, method, **params):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(120))).get("id") != number:
            pass
        if reply["type"] == "error":
            raise RuntimeError(reply["message"])
        return reply["result"]

    def _evaluate(self, expression):
        target = {"context": self._context}
        return self._send("script.evaluate", expression=expression, target=target, awaitPromise=True).get("result", {})

    def _element(self, selector):
        found = self._evaluate(f"e = document.querySelector({selector!r}); e.scrollIntoView({{block: 'center'}}); e")
        return {"sharedId": found["sharedId"]}

    def _act(self, kind, *actions):
        self._send(
            "input.performActions", context=self._context, actions=[{"type": kind, "id": kind, "actions": actions}]
        )

    def visit(self, address):
        self._send("browsingContext.navigate", context=self._context, url=self._base_url + address, wait="complete")

    def back(self):
        self._send("browsingContext.traverseHistory", context=self._context, delta=-1)

    def resize(self, width, height):
        self._send("browsingContext.setViewport", context=self._context, viewport={"width": width, "height": height})

    def click(self, selector):
        origin = {"type": "element", "element": self._element(selector)}
        presses = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._act("pointer", {"type": "pointerMove", "x": 0, "y": 0, "origin": origin}, *presses)

    def type(self, selector, text):
        self.click(selector)
        self._act("key", *({"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")))

    def upload(self, selector, path):
        self._send("input.setFiles", context=self._context, element=self._element(selector), files=[str(path)])

    def until(self, condition):
        """`$` in the condition finds an element."""

        def holds():
            try:
                return self._evaluate(f"(($) => Boolean({condition}))((s) => document.querySelector(s))").get("value")
            except RuntimeError:  # between two pages
                return False

        wait_for(holds, condition)


@contextmanager
def firefox(profile, base_url):
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in _PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [program("firefox-esr", "apt-get install firefox-esr"), "--headless", "--no-remote", "--profile", profile]
    with subprocess.Popen([*command, "--remote-debugging-port", "0"], stderr=subprocess.DEVNULL) as process:
        try:
            server = profile / "WebDriverBiDiServer.json"
            port = json.loads(wait_for(lambda: server.exists() and server.read_text(), "Firefox"))["ws_port"]
            with connect(f"ws://127.0.0.1:{port}/session", proxy=None, open_timeout=60) as socket:
                yield Tab(socket, base_url)
        finally:
            process.terminate()
