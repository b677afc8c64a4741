"""Edits YAML as text, so that all that an edit does not touch stays as it was written."""

from .fragments import Fragment, lift, typed, written
from .layout import Address, Layout, Piece, Refused
from .lines import decoded, encoded
from .rewriting import rewrite
from .splices import check_anchors, insert, move, put, remove, rename, swap
