"""The licences of the libraries in a bundle, which must go with any copy of them."""

from __future__ import annotations

import re
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distributions
from pathlib import Path

_LICENCE_FILE = re.compile(r"LICEN[CS]E|COPYING|NOTICE", re.IGNORECASE)
_NAME = re.compile(r"[\w.-]+")


def notices(libraries: Iterable[str]) -> str:
    python = Path(sysconfig.get_path("stdlib"), "LICENSE.txt")
    texts = {"Python": python.read_text("utf-8") if python.exists() else "PSF License"}
    for library in _with_requirements(libraries):
        files = (each for each in library.files or () if _LICENCE_FILE.match(each.name))
        stated = library.metadata["License-Expression"] or library.metadata["License"] or ""
        found = [each.read_binary().decode(errors="replace") for each in files]
        texts[f"{library.name} {library.version}"] = "\n\n".join(found) or stated
    return "".join(f"==== {name} ====\n\n{text}\n\n" for name, text in texts.items())


def _with_requirements(libraries: Iterable[str]) -> list[Distribution]:
    found: dict[str, Distribution] = {}
    waiting = list(libraries)
    while waiting:
        library = next(iter(distributions(name=waiting.pop(0))), None)
        if library is not None and library.name not in found:
            found[library.name] = library
            always = (
                each for each in library.requires or () if "extra" not in each.partition(";")[2]
            )
            waiting += [_NAME.findall(each)[0] for each in always]
    return list(found.values())
