import pytest

from pardner import Party, SimpleBody, load


@pytest.mark.parametrize(
    ("shape", "tiles"),
    [
        ("line(place(1, 1), place(2, 1))", "[place(1, 1), place(2, 1)]"),
        ("around(place(1, 1), 0)", "[place(1, 1)]"),
        ("ring(place(0, 0), 1, 1)", "[place(0, 1), place(1, 0)]"),
    ],
)
def test_a_shape_equals_the_list_of_its_tiles(write, shape, tiles):
    text = f"variables:\n  same: false\ntree:\n  set:\n    same: {shape} == {tiles}\n"
    with Party(load(write("pal.yaml", text)), (5, 5)) as party:
        ada = party.join("Ada", SimpleBody(None))
        party.tick()
        assert ada.variables["same"] is True
