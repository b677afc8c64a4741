"""The Overcooked example beside fixed trees. It needs `pip install overcooked-ai`."""

import contextlib
import importlib
import sys
import tempfile
from pathlib import Path

from tables import Options, Rows, mean, table

from pardner import load

EXAMPLE = Path(__file__).resolve().parents[1] / "examples" / "overcooked"
LAYOUTS = ("cramped_room", "asymmetric_advantages", "coordination_ring")
# Each rival uses what is in its hands as the example does. They differ in what they fetch.
HANDS = """
define:
  free: me.holds == nothing
  spare_onion: me.holds == onion and room == 0 and other.holds not in [dish, soup]
  spare_dish: me.holds == dish and soups == 0 and other.holds == dish
tree:
  selector:
    - {do: serve, while: me.holds == soup}
    - {do: take_soup, while: me.holds == dish and soups > 0}
    - {do: add_onion, while: me.holds == onion and room > 0}
    - {do: light, while: free}
    - {do: put_down, while: spare_onion or spare_dish}
"""
ONION, DISH = ("do: fetch_onion", "true"), ("do: fetch_dish", "true")
NEEDED_DISH = ("do: fetch_dish", "soups > (1 if other.holds == dish else 0)")
ASK = "{ask_learned_classifier: habits, among: [fetch_dish, fetch_onion]}"
RIVALS = {
    "Onions only": [ONION],
    "Dishes only": [DISH],
    "Script: a dish if one is needed, else an onion": [NEEDED_DISH, ONION],
    "Script: the onions that they don't hold, then a dish": [
        ("do: fetch_onion", "room > (1 if other.holds == onion else 0)"),
        NEEDED_DISH,
        ONION,
    ],
    "Script: the same, leaving one to empty hands": [
        ("do: fetch_onion", "room > (1 if other.holds in [onion, nothing] else 0)"),
        NEEDED_DISH,
        ONION,
    ],
    "Copy the partner": [(f"sequence: [{ASK}, perform]", "true"), ONION],
}


def rival(rules: list[tuple[str, str]]) -> str:
    text = HANDS + "".join(f"    - {do}\n      while: free and {when}\n" for do, when in rules)
    return text + "learners: {habits: {classifier: auto}}\n" * (ASK in text)


@table
def partners(given: Options) -> Rows:
    sys.path.insert(0, str(EXAMPLE))
    example = importlib.import_module("play")
    with contextlib.redirect_stdout(sys.stderr):
        list(map(example.planner, LAYOUTS))
    texts = {name: rival(rules) for name, rules in RIVALS.items()}
    texts["`cook.yaml`"] = (EXAMPLE / "cook.yaml").read_text(encoding="utf-8")
    matches = [(layout, seed) for layout in LAYOUTS for seed in given.seeds(10, first=100)]
    yield "Tree", *map(str.capitalize, example.PARTNERS), "All"
    with tempfile.TemporaryDirectory() as folder:
        for name, text in texts.items():
            (file := Path(folder, "cook.yaml")).write_text(text, encoding="utf-8")
            tree = load(file, example.KITCHEN)
            scores = [
                mean(example.play(tree, layout, partner, seed) for layout, seed in matches)
                for partner in example.PARTNERS
            ]
            yield name, *(f"{score:.1f}" for score in (*scores, mean(scores)))
