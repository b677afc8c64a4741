"""Seeded mutation of real samples.

FUZZ_SEED picks other mutants, and FUZZ_SECONDS keeps each test trying more for that long.
"""

import contextlib
import copy
import itertools
import json
import os
import random
import re
import signal
import time
import traceback

import pytest
import yaml

SEED = os.environ.get("FUZZ_SEED", "0")
SECONDS = float(os.environ.get("FUZZ_SECONDS", "0"))
# Far more than any input here needs, so that only a hang reaches it.
CPU_SECONDS = 20
# How many times its count a test may try, to see a mutant accepted and one refused.
MOST_EXTRA = 5

WORDS = [
    *["", " ", "0", "-1", "0.5", "1e15", "1e400", "-1e400", "nan", "inf", "9" * 400, "9" * 5000],
    *["²", "٣", "é", "\x00", "\x1b[2J", "\u2028", "\ud800", "x" * 300, "%", "{", "}", "{}", "a/b"],
    *["null", "~", "none", "true", "no", "forever", "all", "never", "5s", "50%", "1, 2", ".", ".."],
    *["time", "me", "me.name", "event.place", "plan.place", "level.gate", "random()", "[]", "1/0"],
]
VALUES = [[], {}, [[]], [{}], [1], [1, 2], [[1, 2]], {"a": "b"}, None, True, -1, 0, 0.5, 10**30]
MARKS = [*"[]{}:,-#&*!|>'\"?\t\n\r;", ": ", "- ", "&a ", "*a", "<<: ", "---\n", "!!str "]
TOKEN = re.compile(r"[\w.]+|\s+|.", re.DOTALL)


class Dumper(getattr(yaml, "CSafeDumper", yaml.SafeDumper)):
    """Writes text as a person would: bare where it can, and a map's rows as a block."""

    def resolve(self, kind, value, implicit):
        if kind is yaml.ScalarNode:
            return self.DEFAULT_SCALAR_TAG
        return super().resolve(kind, value, implicit)

    def write_scalar(self, value):
        text = str(value).encode(errors="replace").decode()
        return self.represent_scalar(self.DEFAULT_SCALAR_TAG, text, "|" if "\n" in text else "")


for kind in (str, int, float, bool, type(None)):
    Dumper.add_representer(kind, Dumper.write_scalar)


class Hang(BaseException):
    """Not an `Exception`, so that no reader can take it for a fault in its file."""


@contextlib.contextmanager
def cpu_cap():
    if not hasattr(signal, "setitimer"):
        yield
        return

    def give_up(*details):
        raise Hang

    before = signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def slots(data):
    """Each container in `data`, with each of its keys or indexes."""
    if isinstance(data, dict | list):
        for key in list(data) if isinstance(data, dict) else range(len(data)):
            yield data, key
            yield from slots(data[key])


class Mutator(random.Random):
    def of_bytes(self, data):
        data, at = bytearray(data), self.randrange(len(data))
        if self.random() < 0.2:
            return bytes(data[:at])
        data[at : at + 1] = self.randbytes(1)
        return bytes(data)

    def of_text(self, text):
        """A slip of the hand: a token changed, a line lost or doubled, or a byte damaged."""
        if self.random() < 0.1:
            return self.of_bytes(text.encode())
        pieces = text.splitlines(keepends=True) if self.random() < 0.2 else TOKEN.findall(text)
        for _ in range(self.randint(1, 2)):
            at = self.randrange(len(pieces))
            pieces[at] = self.choice(
                ["", pieces[at] * 2, *map(self.choice, (WORDS, WORDS, MARKS, pieces))]
            )
        return "".join(pieces).encode(errors="surrogatepass")

    def of_data(self, data):
        """A value dropped, renamed, wrapped, or replaced by an odd one or by another of its own."""
        holder = [copy.deepcopy(data)]
        everywhere = list(slots(holder))
        (container, key), (other, other_key) = self.choices(everywhere, k=2)
        old, change = container[key], self.randrange(8)
        if change == 0 and container is not holder:
            del container[key]
        elif change == 1 and isinstance(container, dict):
            container[str(other_key)] = container.pop(key)
        else:
            odd = [*map(self.choice, (WORDS, WORDS, VALUES)), [old], other[other_key]]
            container[key] = copy.deepcopy(self.choice(odd))
        return holder[0]

    def of_yaml(self, text):
        if self.random() < 0.3:
            return self.of_text(text)
        data = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        return yaml.dump(self.of_data(data), Dumper=Dumper, sort_keys=False).encode()

    def of_json(self, text):
        if self.random() < 0.3:
            return self.of_text(text)
        return json.dumps(self.of_data(json.loads(text))).encode()


@pytest.fixture
def capped():
    with cpu_cap():
        yield


@pytest.fixture
def fuzz(request, tmp_path, monkeypatch):
    """`fuzz(count, attempt)` calls `attempt(mutator)`, which says if its mutant was accepted.

    Any exception is a failure; one example is shown for each place that raised.
    """
    monkeypatch.chdir(tmp_path)

    def fuzz(count, attempt):
        crashes, outcomes = {}, set()
        end = time.monotonic() + SECONDS
        for number in itertools.count():
            is_varied = len(outcomes) > 1 or number >= count * MOST_EXTRA
            if number >= count and is_varied and time.monotonic() >= end:
                print(f"{number} mutants tried")
                break
            try:
                with cpu_cap():
                    outcomes.add(attempt(Mutator(f"{SEED}/{request.node.name}/{number}")))
            except (Exception, Hang) as error:
                where = tuple(traceback.extract_tb(error.__traceback__)[-1][:2])
                shown = "".join(traceback.format_exception(error, limit=-3, chain=False))
                crashes.setdefault(where, f"mutant {number}: {shown[:1500]}")
        if crashes:
            pytest.fail("\n".join(crashes.values()), pytrace=False)
        # Mutants that were all refused, or all accepted, would have tested little.
        assert outcomes == {True, False}

    return fuzz
