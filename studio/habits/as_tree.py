"""Writes a player's rules as a tree that a designer can run and edit."""

import json
import re
from collections.abc import Iterator
from math import dist
from statistics import fmean, median_low

from ...behaviours.leaves.actions import is_required
from ...engine.contract import Game
from ...engine.reading import printable
from ...learners import History
from ...learners.habits import Rule
from .summary import Summary, tally

SURE = 0.8  # a rule with a lower share draws among what the player did
RAREST = 0.05  # of the actions that are drawn
_PLAIN = re.compile(r"\w[\w .'<>=!()+-]*", re.ASCII)

_SUBTREES = """\
learners:
  places: {placer: auto}

subtrees:
  work:
    params: {job: , around: }
    tree:
      note: Near the usual place at first, and then as whoever is playing does it.
      sequence:
        - propose: job
        - pick_location: places
          near: around
        - claim
        - perform
"""


def as_tree(summary: Summary, game: Game) -> str:
    habits, history = summary.habits, summary.learned.history
    assert habits.otherwise is not None
    branches = [
        line for rule in (*habits.rules, habits.otherwise) for line in _branch(rule, game, history)
    ]
    lines = [f"# Written by `pardner habits` from {printable(summary.learned.name)}."]
    if habits.rules and summary.agreement is not None:
        share = summary.agreement.rules
        lines.append(
            f"# On rows left out, such rules agreed with the player {share:.0%} of the time."
        )
    lines += [f"game: {_scalar(game.name)}", "description: Plays as one player did.", ""]
    if any("subtree: work" in line for line in branches):
        lines.append(_SUBTREES)
    lines += ["tree:", "  note: The first branch that can act does, and finishes its job."]
    lines += ["  reactive: false", "  selector:", *(f"    {line}".rstrip() for line in branches)]
    return "\n".join([*lines, "    - name: nothing to do", "      wait: 1", ""])


def _branch(rule: Rule, game: Game, history: History) -> Iterator[str]:
    yield f"# {printable(rule.words)} {tally(rule)}."
    least = rule.counts[rule.action] if rule.share >= SURE else RAREST * rule.support
    actions = [each for each, count in rule.counts.items() if count >= least or each == rule.action]
    for action in list(actions):
        if any(map(is_required, game.actions[action].params.values())):
            actions.remove(action)
            yield f"# {printable(action)} is left out, as a log does not have its parameters."
    name = f"{rule.action} when {rule.clauses[0].expression}" if rule.clauses else "otherwise"
    if actions:
        yield f"- name: {_scalar(name)}"
        if rule.clauses:
            yield f"  if: {_scalar(rule.when)}"
    if len(actions) == 1:
        yield from (f"  {line}" for line in _act(actions[0], game, history))
    elif actions:
        yield "  random:  # Weights are how often the player did each."
        for action in actions:
            yield f"    - weight: {rule.counts[action]}"
            yield from (f"      {line}" for line in _act(action, game, history))
    yield ""


def _act(name: str, game: Game, history: History) -> list[str]:
    action = game.actions[name]
    around = _usual_place(name, game, history) if action.place and action.learn_place else None
    if around is None:
        return [f"do: {_scalar(name)}"]
    return ["subtree: work", f"with: {{job: {_scalar(name)}, around: {around}}}"]


def _usual_place(action: str, game: Game, history: History) -> str | None:
    """The middle of the action's places, or `me` if they keep closer to where the player stood."""
    pairs = [(row.place, row.origin) for row in history if row.action == action and row.place]
    pairs = [pair for pair in pairs if len(pair[0]) == len(pairs[-1][0])]
    if not pairs:
        return None
    middle = [median_low(side) for side in zip(*(place for place, _ in pairs), strict=True)]
    spread = fmean(dist(place, middle) for place, _ in pairs)
    walks = [dist(place, stood) for place, stood in pairs if stood and len(stood) == len(place)]
    has_place = "me" in game.schema and "place" in game.schema["me"].type.fields
    if has_place and walks and fmean(walks) < spread:
        return "me"
    return f'"place({", ".join(f"{part:g}" for part in middle)})"'


def _scalar(text: str) -> str:
    return text if _PLAIN.fullmatch(text) else json.dumps(text)
