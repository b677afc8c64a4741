"""Scores each learner on logs of real players: the CSV files in the folder `$PARDNER_LOGS`."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from tables import Options, Rows, table

LOGS = ("Overcooked", "Hanabi")


def scored(log: Path, given: Options) -> dict[str, Any]:
    command = [sys.executable, "-m", "pardner", "learn", log, "--json", "--jobs", str(given.jobs)]
    command += given.size([], ["--classifier", "bigram"])
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


@table
def first_guesses(given: Options) -> Rows:
    folder = os.environ.get("PARDNER_LOGS") or sys.exit("set PARDNER_LOGS to the logs' folder")
    reports = {name: scored(Path(folder, f"{name.lower()}.csv"), given) for name in LOGS}
    sizes = (f"{n}: {r['episodes']} episodes, {r['actions']:,} actions" for n, r in reports.items())
    yield "Learner", *sizes
    for learner in reports[LOGS[0]]["scores"]:
        yield f"`{learner}`", *(f"{r['scores'][learner]['top1']:.1%}" for r in reports.values())
