"""What the commands that play share: from flags to a setup, and from a match to its summary."""

from __future__ import annotations

import inspect
import math
import signal
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

import typer

from ...behaviours import Plugin, load
from ...behaviours.learning.abilities import abilities
from ...engine.context import Clock
from ...engine.expressions import spoken
from ...engine.reading import Mistake, printable
from ...engine.saving import SaveError
from ...engine.tree import Tree
from ...games.kit.level import MAX_COMPANIONS
from ...games.kit.match import Match, Setup
from ...games.kit.save_files import read_save, saved_setup, tree_of, write_save
from ...games.kit.setup import USUAL_BOT, find_level, playable_of
from ...games.kit.snapshot import saving_of
from ...learners import History, read_csv, write_csv
from ...learners.data.history import DEFAULT_LIMIT
from ..habits.sources import strangers
from ..output import INTERRUPTED, columns, counted, listed, problem_json, remark, say, say_json
from ..timings import Timings
from . import options
from .options import option


@dataclass(frozen=True)
class Flags:
    level: Annotated[str | None, option("--level", "NAME|FILE", "The level to play.")] = None
    player: Annotated[str | None, option("--player", "NAME", "The bot that plays.")] = None
    seed: options.Seed = None
    ticks: Annotated[int | None, option("--ticks", "N", "Stop after this many ticks.", min=0)] = (
        None
    )
    seconds: Annotated[
        float | None, option("--seconds", "S", "Stop after this much game time.", min=0, max=1e9)
    ] = None
    companions: Annotated[
        int | None, option("--companions", "N", "How many may join.", min=0, max=MAX_COMPANIONS)
    ] = None
    opinions: Annotated[
        list[str] | None,
        option("--opinion", "NAME=VALUE", "Start an opinion at 0 to 2, or a pole."),
    ] = None
    variables: Annotated[
        list[str] | None,
        option(
            "--set", "VARIABLE=VALUE", "Start a variable at this value, or set LEARNER.SETTING."
        ),
    ] = None
    without: Annotated[
        list[str] | None, option("--without", "learning|opinions", "Switch one off, or both.")
    ] = None
    profile: options.ProfileName = None
    history: Annotated[Path | None, option("--history", "F.csv", "Start with these actions.")] = (
        None
    )
    save_history: Annotated[
        Path | None, option("--save-history", "F.csv", "Save the player's actions at the end.")
    ] = None
    save: Annotated[Path | None, option("--save", "FILE", "Save the match when it stops.")] = None
    load: Annotated[
        Path | None, option("--load", "FILE", "Go on from a save, on its level and seed.")
    ] = None
    language: options.Language = None
    plugins: options.Plugins = None
    as_json: options.Json = False

    def __post_init__(self) -> None:
        if self.ticks is not None and self.seconds is not None:
            raise typer.BadParameter("give --ticks or --seconds, not both")
        if self.seconds is not None and math.isnan(self.seconds):
            raise typer.BadParameter("it must be a number", param_hint="--seconds")
        options.require_writable(self.save_history, "--save-history", ".csv")
        options.require_writable(self.save, "--save")

    def setup(self, tree: Tree) -> Setup:
        return Setup(
            tree,
            self.level,
            self.player,
            self.seed or 0,
            self.companions,
            self._last_tick(tree),
            _pairs(self.opinions, "--opinion"),
            _pairs(self.variables, "--set"),
            self.profile,
            None if self.history is None else _read_history(self.history, tree),
            without=_abilities(self.without),
            language=self.language,
        )

    def unattended(self, tree: Tree) -> Setup:
        return with_bot(self.setup(tree))

    def resumed(self, save: Mapping[str, Any], tree: Tree) -> Setup:
        """--player takes over from the one who was saved."""
        saved = saved_setup(save, tree)
        ticks, player = self._last_tick(tree), self.player or saved.player
        kept = {"profile": self.profile, "language": self.language}
        return replace(saved, player=player, ticks=ticks, **kept)

    def loaded(self, name: str | None, plugins: Sequence[Plugin]) -> tuple[Mapping[str, Any], Tree]:
        """The save that --load names, and the tree to go on with."""
        assert self.load is not None
        save = read_save(self.load)
        tree = load(name or tree_of(save), plugins=plugins)
        try:
            self._require_agreement(saved_setup(save, tree))
        except SaveError as error:
            raise SaveError(error.cause, error.hint, self.load) from None
        return save, tree

    def _last_tick(self, tree: Tree) -> int | None:
        clock = Clock(tree.game.ticks_per_second)
        return self.ticks if self.seconds is None else clock.after(self.seconds)

    def _require_agreement(self, saved: Setup) -> None:
        """Flags that shape a match may be given again with --load, but not differently."""
        source = find_level(playable_of(saved.tree.game), self.level) if self.level else None
        pairs = {
            "--level": (source and source.data, getattr(saved.level, "data", None)),
            "--seed": (self.seed, saved.seed),
            "--companions": (self.companions, saved.companions),
            "--opinion": (_pairs(self.opinions, "--opinion") or None, saved.opinions),
            "--set": (_pairs(self.variables, "--set") or None, saved.variables),
            "--without": (_abilities(self.without) or None, saved.without),
        }
        for flag, (asked, held) in pairs.items():
            if asked is not None and asked != held:
                message = "it is not what the save was made with; leave it out"
                raise typer.BadParameter(message, param_hint=flag)
        if self.history is not None:
            remark(f"{self.history}: warning: it is not used, as the save has its own history")

    def start(self, setup: Setup, trace: Path | None, *, headless: bool) -> Match:
        if self.save is not None:
            saving_of(playable_of(setup.tree.game), setup.tree.game.name)
        match = Match(setup, trace, headless=headless)
        for warning in (*setup.tree.warnings, *match.warnings):
            remark(str(warning))
        return match

    def keep(self, match: Match) -> None:
        """Call it before the match is closed, which shuts its leaves down."""
        if self.save is not None:
            write_save(self.save, match.save())

    def finish(self, match: Match, timings: Timings | None = None) -> None:
        if self.save_history is not None:
            write_csv(match.party.history, self.save_history)
        warnings = match.runtime.review()
        for warning in warnings:
            remark(str(warning))
        if self.as_json:
            result = {**match.result(), "warnings": list(map(problem_json, warnings))}
            say_json(result | ({"timings": timings.to_json()} if timings else {}))
        else:
            say(*summary(match.result()), *(timings.lines() if timings else ()))


def with_flags(*but: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Gives a command the fields of `Flags`, `but` these, as options in place of its `flags`."""
    hints = inspect.get_annotations(Flags, eval_str=True)
    fields = [each for name, each in inspect.signature(Flags).parameters.items() if name not in but]
    shared = [each.replace(annotation=hints[each.name]) for each in fields]

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        def run(**given: Any) -> None:
            command(Flags(**{each.name: given.pop(each.name) for each in shared}), **given)

        _, *own = inspect.signature(command, eval_str=True).parameters.values()
        vars(run)["__signature__"] = inspect.Signature([*own, *shared])
        run.__doc__ = command.__doc__
        return run

    return decorate


def with_bot(setup: Setup) -> Setup:
    """For a match that no person can play."""
    return replace(setup, player=setup.player or USUAL_BOT)


@contextmanager
def stopping_gently(stop: Callable[[], object]) -> Iterator[None]:
    """Ctrl-C, or a signal to end, calls `stop`, so that no tick is cut in half and all is saved.
    A second one ends it now."""
    heard: list[int] = []

    def put_back() -> None:
        for number, handler in usual.items():
            signal.signal(number, handler)

    def on_signal(number: int, _: object) -> None:
        heard.append(number)
        put_back()
        stop()

    heeded = [signal.SIGINT, signal.SIGTERM]
    # Under nohup, a closed terminal is to be ignored.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        heeded.append(signal.SIGHUP)
    usual = {number: signal.signal(number, on_signal) for number in heeded}
    try:
        yield
    finally:
        put_back()
    if heard:
        raise typer.Exit(INTERRUPTED - signal.SIGINT + heard[0])


def _read_history(path: Path, tree: Tree) -> History:
    history = read_csv(path, game=tree.game)
    for warning in strangers(history, tree.game):
        remark(f"{path}: warning: {warning}")
    if len(history) > DEFAULT_LIMIT:
        kept = f"{DEFAULT_LIMIT:,} of its {len(history):,} demonstrations"
        remark(f"{path}: warning: a match holds only {kept}")
    return history


def _abilities(given: list[str] | None) -> tuple[str, ...]:
    try:
        return abilities(given or ())
    except Mistake as mistake:
        message = printable(f"{mistake.message}; {mistake.hint}")
        raise typer.BadParameter(message, param_hint="--without") from None


def _pairs(given: list[str] | None, flag: str) -> dict[str, str]:
    pairs = {}
    for each in given or ():
        name, equals, value = each.partition("=")
        if not equals:
            raise typer.BadParameter(f"write NAME=VALUE, not {each!r}", param_hint=flag)
        pairs[name.strip()] = value.strip()
    return pairs


def summary(result: dict[str, Any]) -> list[str]:
    setting = [f"{key} {result[key]}" for key in ("level", "player") if result[key]]
    setting += [f"without {ability}" for ability in result["without"]]
    lines = [
        f"{result['tree']}: {', '.join([*setting, 'seed ' + str(result['seed'])])}",
        f"{result['outcome']} after {result['seconds']:.1f} s ({counted(result['ticks'], 'tick')}),"
        f" score {spoken(result['score'])}, digest {result['digest']}",
    ]
    lines += columns(
        (key, listed(result[key], " ")) for key in ("metrics", "shared") if result[key]
    )
    for companion in result["companions"]:
        keys = [key for key in ("actions", "opinions", "variables") if companion[key]]
        lines += [companion["name"], *columns((key, listed(companion[key], " ")) for key in keys)]
    return lines
