"""The server with none of the rest of the command line: the program in a bundle."""

import argparse
import sys

from ...behaviours.learning.workshop import WORKSHOP
from ...learners import LearningError
from .opening import Defaults
from .transport import serve

if sys.argv[1:] == ["train"]:
    from ...behaviours.learning import worker

    worker.main()
if getattr(sys, "frozen", False):
    WORKSHOP.command = [sys.executable, "train"]

parser = argparse.ArgumentParser(prog="pardner", description="Runs companions for a game.")
parser.add_argument("command", choices=["serve"])
parser.add_argument("--port", type=int, metavar="N", help="listen on this loopback port")
try:
    serve(Defaults(), parser.parse_args().port)
except (OSError, OverflowError, LearningError) as error:
    sys.exit(f"pardner: error: {error}")
