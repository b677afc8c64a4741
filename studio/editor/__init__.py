"""`pardner edit`: the live viewer, with a tree that can be changed in it."""

from pathlib import Path

WEB = Path(__file__).parent / "web"
