from __future__ import annotations

import itertools
import os
from pathlib import Path
from typing import Annotated

import typer

from ..checking import check_file, is_pardners
from ..folders import yaml_files
from ..output import counted, problem_json, remark, say_json
from ..plugins import load_vocabulary
from . import options


def check(
    files: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE...",
            help="Trees, levels, tests or studies, or folders of them.",
        ),
    ],
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    plugins: options.Plugins = None,
    as_json: options.Json = False,
) -> None:
    """Report every error and warning in trees, levels, tests and studies."""
    words = load_vocabulary(plugins)
    files = [file for each in files for file in _files_in(each)]
    # Files that include the same one would each report its problems.
    found_in = (check_file(file, words, plugins or ()) for file in files)
    problems = list(dict.fromkeys(itertools.chain.from_iterable(found_in)))
    errors = sum(problem.severity == "error" for problem in problems)
    if as_json:
        say_json(list(map(problem_json, problems)))
    else:
        for problem in problems:
            print(problem)
        found = f"{counted(errors, 'error')}, {counted(len(problems) - errors, 'warning')}"
        remark(f"{counted(len(files), 'file')} checked: {found if problems else 'no problems'}")
    if errors or (strict and problems):
        raise typer.Exit(1)


def _files_in(name: str) -> list[str]:
    """A folder's subfolders may hold other programs' YAML, which is passed over."""
    if not os.path.isdir(name):  # noqa: PTH112
        return [name]
    ours = []
    for file in yaml_files(Path(name)):
        if file.parent == Path(name) or is_pardners(file):
            ours.append(str(file))
        else:
            remark(f"{file}: passed over, as it is not a tree, level, test or study")
    return ours or [name]
