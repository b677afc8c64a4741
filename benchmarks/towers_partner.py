"""Is the Towers companion a partner: does it buy as the player does, leave them gold, take
correction, and still hold the town?"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from joblib import Parallel, delayed
from tables import Options, Rows, mean, table

from pardner import load
from pardner.games.kit.match import Match, Setup
from pardner.games.towers.actions import BUILDS, UPGRADES
from pardner.studio.study.closeness import overlap

BOTS = ("typical", "waller", "gunner")
FIRST_SEED = 6000
INDEPENDENCE = (0, 0.2, 0.4, 0.7, 1)
PLOT = Path(__file__).parents[1] / "docs" / "images" / "independence.png"


@dataclass
class Account:
    """What was bought in one match. The counters of gold and kinds are for each side."""

    score: float = 0
    gold: Counter[bool] = field(default_factory=Counter)
    kinds: tuple[Counter[str], Counter[str]] = field(default_factory=lambda: (Counter(), Counter()))
    learned: int = 0
    corrections: int = 0
    rebuilt: int = 0
    # For each tick with a companion, whether the player could not pay for what they wanted next.
    waits: Counter[bool] = field(default_factory=Counter)

    @property
    def overlap(self) -> float:
        return overlap(*self.kinds) or 0


def play(tree: str, bot: str, seed: int, **options: Any) -> Account:
    account, begun, cleared = Account(), {}, set()
    with Match(Setup(load(tree), "quick", bot, seed, **options), headless=True) as match:
        world = match.world
        while not match.over:
            match.step()
            agents = match.runtime.agents
            wish = getattr(match._bot, "_wanted", None)
            account.waits[bool(wish) and world.price(wish, None) > world.gold] += bool(agents)
            held = (each for agent in agents for each in agent.channels.holders.values())
            sources = {each.outcome: each.plan and each.plan.source for each in held}
            for person in (each for each in world.people if each.task and each.task not in begun):
                standing = world.buildings.get(person.task.tile)
                is_theirs = standing is not None and standing.builder != "player"
                begun[person.task] = person.is_player, sources.get(person.task), is_theirs
            for task in [each for each in begun if not each.running]:
                is_player, source, is_theirs = begun.pop(task)
                if task.status == "success" and task.action in (*BUILDS, *UPGRADES):
                    account.kinds[is_player][task.action] += 1
                    account.gold[is_player] += task.price * bool(world.companions)
                    cleared -= {task.tile} if is_player else set()
                    account.learned += source in ("classifier", "ngram")
                    account.rebuilt += (
                        not is_player and task.action in BUILDS and task.tile in cleared
                    )
                elif task.status == "success" and task.action == "delete_tower" and is_player:
                    account.corrections += is_theirs
                    cleared.add(task.tile)
        account.score = world.score
    return account


def played(
    given: Options, tree: str, bot: str, seeds: Iterable[int], **options: Any
) -> list[Account]:
    return list(Parallel(given.jobs)(delayed(play)(tree, bot, each, **options) for each in seeds))  # pyright: ignore[reportArgumentType]


def shares(accounts: Sequence[Account]) -> Mapping[str, float]:
    bought = sum(each.kinds[False].total() for each in accounts)
    return {
        "learned": sum(each.learned for each in accounts) / max(1, bought),
        "overlap": mean(each.overlap for each in accounts),
        "spending": mean(each.gold[True] / max(1, each.gold.total()) for each in accounts),
        "waiting": mean(each.waits[True] / max(1, each.waits.total()) for each in accounts),
    }


@table
def players(given: Options) -> Rows:
    seeds = given.seeds(first=FIRST_SEED)
    yield (
        *("Beside", "`script`", "`companion`", "Share of the script's", "Worst match"),
        *("Chosen by a learner", "Overlap", "The player's spending", "Waiting for gold"),
    )
    for bot in given.size(BOTS, BOTS[:1]):
        script, own = (
            played(given, f"towers/{each}", bot, seeds) for each in ("script", "companion")
        )
        theirs, ours = (mean(each.score for each in side) for side in (script, own))
        worst = min(a.score / b.score for a, b in zip(own, script, strict=True))
        figures = (ours / theirs, worst, *shares(own).values())
        yield f"`{bot}`", f"{theirs:.0f} s", f"{ours:.0f} s", *(f"{each:.0%}" for each in figures)


@table
def fussy(given: Options) -> Rows:
    seeds = given.seeds(first=FIRST_SEED)
    yield "Beside `fussy`", "Corrections in a match", "Rebuilt where it was pulled down", "Survival"
    for name, without in (("`companion`", ()), ("The same, without learning", ("learning",))):
        own = played(given, "towers/companion", "fussy", seeds, without=without)
        corrections, score = (
            mean(each.corrections for each in own),
            mean(each.score for each in own),
        )
        yield name, f"{corrections:.1f}", sum(each.rebuilt for each in own), f"{score:.0f} s"


@table
def independence(given: Options) -> Rows:
    """It also draws the plot, unless it is only being tried."""
    seeds, found = given.seeds(3, first=FIRST_SEED), {}
    yield "`independence`", "Survival", "Overlap", "Chosen by a learner"
    for value in given.size(INDEPENDENCE, (1,)):
        for bot in given.size(BOTS, BOTS[:1]):
            setting = {"independence": value}
            found[bot, value] = played(given, "towers/companion", bot, seeds, variables=setting)
        own = [each for (_, at), accounts in found.items() if at == value for each in accounts]
        score, share = mean(each.score for each in own), shares(own)
        yield value, f"{score:.0f} s", f"{share['overlap']:.0%}", f"{share['learned']:.0%}"
    if not given.is_tiny:
        plot(found)


def plot(found: Mapping[tuple[str, float], Sequence[Account]]) -> None:
    from matplotlib.figure import Figure

    figure = Figure((6.4, 4), layout="constrained")
    axes = figure.subplots()
    for bot in BOTS:
        line = [found[bot, value] for value in INDEPENDENCE]
        likeness = [mean(each.overlap for each in accounts) for accounts in line]
        scores = [mean(each.score for each in accounts) for accounts in line]
        axes.plot(likeness, scores, "o-", label=bot)
        for value, *point in zip(INDEPENDENCE, likeness, scores, strict=True):
            axes.annotate(f"{value:g}", point, (4, 4), textcoords="offset points", fontsize=8)  # pyright: ignore[reportArgumentType]
    axes.margins(y=0.3)
    axes.set(xlabel="Overlap with the player's purchases", ylabel="Survival (s)", ylim=(0, None))
    axes.set_title("Each point is a value of independence", loc="left")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(title="Beside", frameon=False, loc="lower left")
    figure.savefig(PLOT, dpi=100)
