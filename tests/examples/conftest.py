import importlib
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def importing(monkeypatch):
    """Puts a folder on the path and imports from it. Its modules are forgotten afterwards."""
    folders = []

    def importing(folder, name=None):
        folders.append(EXAMPLES / folder)
        monkeypatch.syspath_prepend(folders[-1])
        return name and importlib.import_module(name)

    yield importing
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__dict__", {}).get("__file__")
        if file and Path(file).parent in folders:
            del sys.modules[name]
