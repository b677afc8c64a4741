import asyncio
import json
import textwrap
from types import SimpleNamespace

import pytest

from pardner.studio.lsp import server


class Client:
    """Talks to a server in this process, in the protocol's own JSON. `‸` marks the caret."""

    def __init__(self, folder, **options):
        self.folder, self.heard, self._server = folder, [], server.Server()
        self._loop = asyncio.new_event_loop()
        self._server.protocol.set_writer(SimpleNamespace(write=self._hear, close=None), False)
        self.request("initialize", capabilities={}, rootUri=folder.as_uri(), **options)

    def _hear(self, data):
        self.heard.append(json.loads(data))

    def _send(self, message, until=lambda _: True):
        async def send():
            protocol = self._server.protocol
            whole = json.dumps({"jsonrpc": "2.0", **message})
            protocol.handle_message(json.loads(whole, object_hook=protocol.structure_message))
            while "id" in message and not any(map(until, self.heard[start:])):
                await asyncio.sleep(0.002)

        start = len(self.heard)
        self._loop.run_until_complete(asyncio.wait_for(send(), 60))
        return next(filter(until, self.heard[start:]), None)

    def request(self, method, **params):
        reply = self._send({"id": 1, "method": method, "params": params}, lambda each: "id" in each)
        return reply.get("result") or reply.get("error")

    def open(self, text, name="pal.yaml"):
        text = textwrap.dedent(text).lstrip("\n")
        before = text.split("‸")[0].split("\n")
        units = len(before[-1].encode("utf-16-le")) // 2
        self.position = {"line": len(before) - 1, "character": units}
        self.uri, self.text = (self.folder / name).as_uri(), text.replace("‸", "")
        document = {"uri": self.uri, "languageId": "yaml", "version": 1, "text": self.text}
        self._send({"method": "textDocument/didOpen", "params": {"textDocument": document}})
        return self

    def diagnostics(self, uri=None):
        async def wait():
            while not (found := [each["params"] for each in self.heard if is_it(each)]):
                await asyncio.sleep(0.002)
            return found[-1]["diagnostics"]

        def is_it(message):
            return message.get("params", {}).get("uri") == (uri or self.uri)

        found = self._loop.run_until_complete(asyncio.wait_for(wait(), 60))
        self.heard = [each for each in self.heard if not is_it(each)]
        return found

    def ask(self, method, **params):
        here = {"textDocument": {"uri": self.uri}, "position": self.position}
        return self.request(f"textDocument/{method}", **here, **params)

    def covered(self, range_):
        line = self.text.splitlines()[range_["start"]["line"]].encode("utf-16-le")
        start, end = (2 * range_[each]["character"] for each in ("start", "end"))
        return line[start:end].decode("utf-16-le")

    def close(self):
        self._loop.close()


@pytest.fixture
def connect(tmp_path):
    clients = []

    def connect(**options):
        clients.append(Client(tmp_path, **options))
        return clients[-1]

    yield connect
    for each in clients:
        each.close()


@pytest.fixture
def client(connect):
    return connect()
