"""Plays Overcooked beside a bot, and records a trace.

It needs `pip install overcooked-ai` and Pardner's `environments` extra.
"""

import argparse
import functools
from pathlib import Path
from typing import Any

import numpy as np
from kitchen import KITCHEN, Cook, held
from overcooked_ai_py.agents.agent import GreedyHumanModel
from overcooked_ai_py.mdp.overcooked_mdp import OvercookedGridworld
from overcooked_ai_py.planning.planners import NO_COUNTERS_PARAMS, MediumLevelActionManager

from pardner import Party, Tree, load
from pardner.games.environments import Crew

np.Inf = np.inf  # the package was written for numpy 1
STEPS = 400
# Each bot's job in the first half and in the second. With none, it is the package's own.
PARTNERS = {
    "greedy": (None, None),
    "onions": ("onion", "onion"),
    "dishes": ("dish", "dish"),
    "changes": ("onion", "dish"),
}


class Partner(GreedyHumanModel):
    """The package's greedy model, kept to one job."""

    jobs: tuple[str | None, str | None]

    def ml_action(self, state: Any) -> Any:
        job, me = self.jobs[state.timestep >= STEPS / 2], state.players[self.agent_index]
        if job is None or held(me) != "nothing":
            return super().ml_action(state)
        pots = self.mdp.get_pot_states(state)
        if job == "dish":
            goals = self.mlam.pickup_dish_actions({}, only_use_dispensers=True)
        elif pots["3_items"]:
            goals = self.mlam._get_ml_actions_for_positions(pots["3_items"])
        else:
            goals = self.mlam.pickup_onion_actions({}, only_use_dispensers=True)
        can_reach = self.mlam.motion_planner.is_valid_motion_start_goal_pair
        return [goal for goal in goals if can_reach(me.pos_and_or, goal)]


@functools.cache
def planner(layout: str) -> Any:
    return MediumLevelActionManager(
        OvercookedGridworld.from_layout_name(layout), NO_COUNTERS_PARAMS
    )


def play(tree: Tree, layout: str, partner: str, seed: int = 0, trace: str | None = None) -> int:
    """The score. The seed also decides which of the two cooks the companion is."""
    np.random.seed(seed)
    bot, mine = Partner(planner(layout)), seed % 2
    bot.jobs = PARTNERS[partner]
    bot.set_agent_index(1 - mine)
    rules, score = bot.mlam.mdp, 0
    bot.set_mdp(rules)
    state = rules.get_standard_start_state()
    with Party(tree, rules.shape, seed=seed, trace=trace, background_training=False) as party:
        cook, player = Cook(rules.terrain_mtx, mine, seed), Cook(rules.terrain_mtx, 1 - mine)
        crew = Crew(party, {"Ada": cook}, player)
        for _ in range(STEPS):
            theirs = bot.action(state)[0]
            crew.watch(state, theirs)
            own = crew.act({"Ada": state})["Ada"]
            state, info = rules.get_state_transition(
                state, (theirs, own) if mine else (own, theirs)
            )
            score += sum(info["sparse_reward_by_agent"])
    return score


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--layout", default="cramped_room")
    parser.add_argument("--partner", default="changes", choices=PARTNERS)
    given = parser.parse_args()
    tree = load(Path(__file__).with_name("cook.yaml"), KITCHEN)
    score = play(tree, given.layout, given.partner, trace="kitchen.trace")
    print(f"It scored {score}. To see why: pardner view kitchen.trace")
