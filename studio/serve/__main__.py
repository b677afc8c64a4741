"""The server with none of the rest of the command line: the program in a bundle."""

import argparse
import sys

from pardner.learners import LearningError
from pardner.studio.serve.opening import Defaults
from pardner.studio.serve.transport import serve

parser = argparse.ArgumentParser(prog="pardner", description="Runs companions for a game.")
parser.add_argument("command", choices=["serve"])
parser.add_argument("--port", type=int, metavar="N", help="listen on this loopback port")
try:
    serve(Defaults(), parser.parse_args().port)
except (OSError, OverflowError, LearningError) as error:
    sys.exit(f"pardner: error: {error}")
