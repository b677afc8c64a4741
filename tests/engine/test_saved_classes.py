import sys
from types import ModuleType

from pardner.engine.saving import classes_under


def test_a_module_that_was_half_imported_is_found_whole_later(monkeypatch):
    """A training thread may ask while the game's thread is still importing."""
    module = ModuleType("orchard.fruit")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    assert classes_under("orchard") == {}
    module.Apple = type("Apple", (), {"__module__": module.__name__})
    assert classes_under("orchard") == {"fruit.Apple": module.Apple}
