"""How long after a keystroke `pardner lsp` answers, over its real standard input and output."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import psutil
from tables import Options, Rows, table

from pardner import load, trees

KEYSTROKES = 20


class Client:
    def __init__(self) -> None:
        command = [sys.executable, "-m", "pardner", "lsp"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.exchange("initialize", {"capabilities": {}}, id=0)

    def send(self, method: str, params: Any, **more: Any) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def exchange(self, method: str, params: Any, **more: Any) -> Any:
        self.send(method, params, **more)
        length = 0
        while header := self.process.stdout.readline().strip():
            length = int(header[15:]) if header.startswith(b"Content-Length:") else length
        return json.loads(self.process.stdout.read(length))

    def cpu(self) -> float:
        return sum(psutil.Process(self.process.pid).cpu_times()[:2])


def _type(client: Client, uri: str, text: str, count: int) -> tuple[list[float], float]:
    """Every other keystroke misspells a node, and the next mends it."""
    document = {"uri": uri, "languageId": "yaml", "version": 0, "text": text}
    client.exchange("textDocument/didOpen", {"textDocument": document})
    waits, cpu = [], client.cpu()
    for version in range(1, count + 1):
        typed = text.replace(" selector:", " selectr:", version % 2) + f"# {version}\n"
        change = {
            "textDocument": {"uri": uri, "version": version},
            "contentChanges": [{"text": typed}],
        }
        start = time.perf_counter()
        found = client.exchange("textDocument/didChange", change)["params"]["diagnostics"]
        waits.append(time.perf_counter() - start)
        assert any(each["severity"] == 1 for each in found) == bool(version % 2)
    cpu = client.cpu() - cpu
    client.exchange("textDocument/didClose", {"textDocument": {"uri": uri}})
    return waits, cpu / count


@table
def delay(given: Options) -> Rows:
    yield "Tree", "Nodes", "Median wait", "Longest wait", "Server's CPU, mean"
    client = Client()
    with client.process, tempfile.TemporaryDirectory() as folder:
        for game in given.size(("towers", "caves", "turret"), ("towers",)):
            text = (Path(trees.__file__).parent / game / "companion.yaml").read_text("utf-8")
            uri = Path(folder, "pal.yaml").as_uri()
            waits, cpu = _type(client, uri, text, given.size(KEYSTROKES, 2))
            seconds = statistics.median(waits), max(waits), cpu
            yield game, len(load(game).nodes()), *(f"{1000 * each:.0f} ms" for each in seconds)
