"""Finds a font that has a text's letters: pygame's own, or else one of the system's."""

from __future__ import annotations

from functools import lru_cache

import pygame
import pygame.freetype

# pygame draws its own font at this share of the size asked for.
_OWN_SHARE = 0.6875
# Plain fonts for Japanese and much else, on Linux, Windows and macOS. Any other comes after.
_LIKELY = ("notosanscjkjp", "yugothicui", "meiryo", "hiraginosans", "segoeui", "arialunicodems")
_found: list[str | None] = [None]


def font_for(text: str, size: int) -> pygame.font.Font:
    return _font(None if text.isascii() else _file_for(frozenset(text)), size)


@lru_cache(maxsize=64)
def _font(file: str | None, size: int) -> pygame.font.Font:
    pygame.font.init()
    pygame.register_quit(_font.cache_clear)
    return pygame.font.Font(file, size if file else int(size / _OWN_SHARE) + 1)


@lru_cache(maxsize=1024)
def _file_for(letters: frozenset[str]) -> str | None:
    """The first of those that lack the fewest."""
    for letter in letters:
        if not any(_has(file, letter) for file in _found) and (file := _search(letter)):
            _found.append(file)
    return max(_found, key=lambda file: sum(_has(file, letter) for letter in letters))


@lru_cache(maxsize=1024)
def _search(letter: str) -> str | None:
    pygame.font.init()
    names = sorted(pygame.font.get_fonts(), key=lambda name: ("sans" not in name, name))
    files = filter(None, map(pygame.font.match_font, (*_LIKELY, *names)))
    return next((file for file in files if _has(file, letter)), None)


@lru_cache(maxsize=16384)
def _has(file: str | None, letter: str) -> bool:
    """Only `freetype` tells a letter from the box that stands in for it."""
    pygame.freetype.init()
    try:
        return pygame.freetype.Font(file, 10).get_metrics(letter)[0] is not None
    except (OSError, pygame.error):
        return False
