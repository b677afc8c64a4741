"""`pardner profile`: manage what companions have learned about each player."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Any

import typer

from ...behaviours.sections.recorded_facts import condition
from ...engine.reading import did_you_mean
from ...engine.reading.words import same_word
from ...learners import LearningError, Profile, Profiles, read_csv, write_csv
from ...learners.data.csv_files import RESAVE
from ...learners.data.files import read_text
from ...learners.profiles.storage import SIZE_LIMIT
from ..habits.sources import game_of, strangers
from ..habits.summary import opinion_lines
from ..output import counted, remark, say, say_json
from ..plugins import load_vocabulary
from . import options

# A profile needs no game, but every command takes --plugin, so that a script can always pass it.
profile = typer.Typer(help="Manage what companions have learned about each player.")

LOGS = (".csv", ".tsv")
Name = Annotated[str, typer.Argument(help="The profile's name.")]
Force = Annotated[bool, typer.Option("--force", help="Replace one that is already there.")]
Game = Annotated[str | None, typer.Option(help="Which game, if the profile has several.")]


@profile.callback(invoke_without_command=True)
def _list_by_default(
    context: typer.Context, plugins: options.Plugins = None, as_json: options.Json = False
) -> None:
    if context.invoked_subcommand is None:
        list_profiles(as_json=as_json)


@profile.command("list")
def list_profiles(plugins: options.Plugins = None, as_json: options.Json = False) -> None:
    """List the profiles and their games."""
    profiles = Profiles()
    entries: list[dict[str, Any]] = []
    for name in profiles.names():
        try:
            entries.append({"name": name, "games": profiles.load(name).games, "error": None})
        except LearningError as error:
            entries.append({"name": name, "games": [], "error": error.cause})
    if as_json:
        say_json(entries)
        return
    for entry in entries:
        say(f"{entry['name']}: {entry['error'] or ', '.join(entry['games']) or 'no games'}")
    if not entries:
        say("There are no profiles yet. `pardner play --profile NAME` starts one.")


@profile.command()
def show(name: Name, plugins: options.Plugins = None, as_json: options.Json = False) -> None:
    """Show a profile's demonstrations, opinions, corrections and bans."""
    profiles = Profiles()
    loaded = profiles.load(name)
    games = {game: _summary(loaded, game) for game in loaded.games}
    file = str(profiles.path(name))
    if as_json:
        say_json({"name": loaded.name, "file": file, "games": games})
        return
    say(f"{loaded.name} ({file})")
    for game, summary in games.items():
        counts = ", ".join(f"{action} {count}" for action, count in summary["actions"].items())
        say(game)
        say(f"  demonstrations: {counts or 'none'}")
        say(*(f"  opinion {line}" for line in opinion_lines(summary["opinions"])))
        if corrected := Counter(each["action"] for each in summary["corrections"]).most_common():
            say(f"  corrections: {', '.join(f'{action} {n}' for action, n in corrected)}")
        say(f"  never: {', '.join(summary['bans']) or 'nothing'}")


@profile.command()
def export(
    name: Name,
    file: Annotated[Path, typer.Argument(help="F.json for all of it, F.csv for one history.")],
    game: Game = None,
    force: Force = False,
    plugins: options.Plugins = None,
    as_json: options.Json = False,
) -> None:
    """Copy a profile to a file, to pass on or to study."""
    profiles = Profiles()
    if file.exists() and not force:
        raise LearningError("the file already exists", "choose another name, or add --force", file)
    if file.suffix.lower() in LOGS:
        loaded = profiles.load(name)
        write_csv(loaded.history(game_in(loaded, game)), file)
    elif game is not None:
        raise typer.BadParameter("only a .csv file holds a single game", param_hint="--game")
    else:
        profiles.export(name, file, overwrite=True)
    _done(f"Exported {name} to {file}", as_json, name=name, file=str(file))


@profile.command("import")
def import_profile(
    file: Annotated[Path, typer.Argument(help="A file from `pardner profile export`.")],
    name: Annotated[str | None, typer.Argument(help="Its name here; else the file's.")] = None,
    game: Annotated[str | None, typer.Option(help="A .csv file's game.")] = None,
    force: Force = False,
    plugins: options.Plugins = None,
    as_json: options.Json = False,
) -> None:
    """Keep an exported profile."""
    profiles, games = Profiles(), load_vocabulary(plugins).games
    if _is_log(file):
        if game is None and (fitting := game_of(read_csv(file), games)):
            game = fitting.name
        if game is None:
            raise LearningError("which game is this history of?", "give --game NAME", file)
        game = same_word(game, games) or game
        log = read_csv(file, game=games.get(game))
        kept = profiles.import_history(log, name or file.stem, game, overwrite=force)
        histories = {game: log}
    elif game is not None:
        raise typer.BadParameter("only a .csv file holds a single game", param_hint="--game")
    else:
        kept = profiles.import_file(file, name, overwrite=force)
        histories = {each: kept.history(each) for each in kept.games}
    # They are kept all the same: the game may be a program's own, or have had them once.
    for each, history in histories.items():
        hint = did_you_mean(each, games, "if it is your own, --plugin lets it be checked")
        unknown = [f"there is no game called '{each}' here; {hint}"]
        for warning in strangers(history, games[each]) if each in games else unknown:
            remark(f"{file}: warning: {warning}")
    _done(f"Imported {kept.name}", as_json, name=kept.name)


def _is_log(file: Path) -> bool:
    if file.suffix.lower() in (*LOGS, ".json"):
        return file.suffix.lower() in LOGS
    return not read_text(file, SIZE_LIMIT, RESAVE).lstrip().startswith("{")


@profile.command()
def forget(
    name: Name,
    action: Annotated[
        list[str] | None,
        typer.Option("--action", metavar="ACTION", help="Its demonstrations. It can be repeated."),
    ] = None,
    where: Annotated[
        str | None, typer.Option(metavar="EXPRESSION", help="Those in which this held.")
    ] = None,
    last: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Only the latest so many.")
    ] = None,
    opinion: Annotated[
        str | None, typer.Option(metavar="NAME", help="This opinion, which starts afresh.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would go.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Bring back what went last.")] = False,
    game: Game = None,
    plugins: options.Plugins = None,
    as_json: options.Json = False,
) -> None:
    """Remove some demonstrations, or an opinion."""
    profiles = Profiles()
    if undo == ((action, where, last, opinion) != (None,) * 4):
        raise typer.BadParameter("give --action, --where, --last or --opinion; or else only --undo")
    if undo:
        gone = profiles.undo_forget(name, dry_run=dry_run)
    else:
        loaded = profiles.load(name)
        game = game_in(loaded, game)
        test = None if where is None else condition(where, loaded.history(game))
        gone = profiles.forget(
            name, game, action=action, where=test, last=last, opinion=opinion, dry_run=dry_run
        )
    if as_json:
        rows = {"demonstrations": [row.id for row in gone.demonstrations], "actions": gone.counts()}
        flags = {"dry_run": dry_run, "undo": undo}
        say_json({"name": name, "game": gone.game, **rows, "opinions": gone.opinions, **flags})
    elif not gone:
        say("Nothing matches, so nothing goes.")
    else:
        verbs = ("Brought back", "Would bring back") if undo else ("Forgot", "Would forget")
        say(f"{verbs[dry_run]}, in {gone.game}:")
        say(*(f"  {counted(n, 'demonstration')} of {did}" for did, n in gone.counts().items()))
        say(*(f"  opinion {line}" for line in opinion_lines(gone.opinions)))
        if not (undo or dry_run):
            say(f'To bring it back: pardner profile forget "{name}" --undo')


@profile.command()
def delete(name: Name, plugins: options.Plugins = None, as_json: options.Json = False) -> None:
    """Delete a profile."""
    Profiles().delete(name)
    _done(f"Deleted {name}", as_json, name=name)


@profile.command()
def lift(
    name: Name,
    action: Annotated[str, typer.Argument(help="An action that the player said Never to.")],
    game: Game = None,
    plugins: options.Plugins = None,
    as_json: options.Json = False,
) -> None:
    """Lift a permanent ban."""
    profiles = Profiles()
    game = game_in(profiles.load(name), game)
    profiles.lift(name, game, action)
    _done(f"{action} is allowed again in {game}", as_json, name=name, game=game, action=action)


def _done(sentence: str, as_json: bool, **fields: str) -> None:
    say_json(fields) if as_json else say(sentence)


def _summary(loaded: Profile, game: str) -> dict[str, Any]:
    counts = loaded.history(game).counts()
    return {
        "actions": dict(sorted(counts.items(), key=lambda pair: -pair[1])),
        "opinions": loaded.opinions(game),
        "bans": list(loaded.bans(game)),
        "corrections": [
            {key: getattr(each, key) for key in ("action", "place", "who", "how")}
            for each in loaded.corrections(game)
        ],
    }


def game_in(loaded: Profile, game: str | None) -> str:
    if game is None and len(loaded.games) == 1:
        return loaded.games[0]
    if game is None or game not in loaded.games:
        cause = "which game?" if game is None else f"{loaded.name} has not played {game!r}"
        raise LearningError(cause, f"give --game, one of: {', '.join(loaded.games) or 'none yet'}")
    return game
