"""Smooth boxes and lines of text as pictures, made once and kept."""

from __future__ import annotations

import math
from functools import lru_cache

import pygame

from .fonts import font_for
from .palette import INK, Colour

# Small letters are spaced unevenly unless they are drawn large and shrunk.
_TEXT_ZOOM = 3
_MOST_LETTERS_PER_EM = 4
_LARGE = 200


def _font(text: str, pixels: int) -> pygame.font.Font:
    return font_for(text, max(pixels, 4) * _TEXT_ZOOM)


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


@lru_cache(maxsize=4096)
def text_width(text: str, pixels: int) -> int:
    text = _printable(text)
    return math.ceil(_font(text, pixels).size(text)[0] / _TEXT_ZOOM)


@lru_cache(maxsize=1024)
def lettering(text: str, pixels: int, colour: Colour, outlined: bool = False) -> pygame.Surface:
    text = _printable(text) or " "
    large = _font(text, pixels).render(text, True, colour)
    size = [math.ceil(side / _TEXT_ZOOM) for side in large.get_size()]
    letters = pygame.transform.smoothscale(large, size)
    if not outlined:
        return letters
    ink = lettering(text, pixels, INK)
    edge = max(1, pixels // 12)
    result = pygame.Surface(letters.get_rect().inflate(2 * edge, 2 * edge).size, pygame.SRCALPHA)
    result.blits([(ink, (x * edge, y * edge)) for x in range(3) for y in range(3)])
    result.blit(letters, (edge, edge))
    return result


@lru_cache(maxsize=1024)
def shortened(text: str, pixels: int, width: int) -> str:
    """`text`, cut with an ellipsis if it is wider than `width`."""
    if text_width(text, pixels) <= width:
        return text
    text = text[: max(_MOST_LETTERS_PER_EM * width // max(pixels, 1), 0)]
    while text and text_width(text + "…", pixels) > width:
        text = text[:-1]
    return text.rstrip() + "…"


@lru_cache(maxsize=512)
def wrapped(text: str, pixels: int, width: int) -> tuple[str, ...]:
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", pixels) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append("")
            # Japanese and Chinese have no spaces, so a word may be longer than a line.
            for part in [word] if word.isascii() else word:
                if lines[-1] and part.isalnum() and text_width(lines[-1] + part, pixels) > width:
                    lines.append("")
                lines[-1] += part
    return tuple(lines)


@lru_cache(maxsize=1024)
def rounded_box(
    size: tuple[int, int],
    radius: int,
    colour: Colour,
    alpha: int = 255,
    edge: Colour | None = None,
    thickness: int = 1,
) -> pygame.Surface:
    """With a radius of half its side it is a disc, and with no alpha a ring."""
    zoom = 2 if max(size) > _LARGE else 4
    large = pygame.Surface((size[0] * zoom, size[1] * zoom), pygame.SRCALPHA)
    # Clear pixels take the rim's colour, so that shrinking leaves no dark fringe.
    large.fill((*(edge or colour), 0))
    inside = large.get_rect()
    if edge is not None:
        pygame.draw.rect(large, edge, inside, border_radius=radius * zoom)
        inside.inflate_ip(-2 * thickness * zoom, -2 * thickness * zoom)
        radius = max(0, radius - thickness)
    pygame.draw.rect(large, (*colour, alpha), inside, border_radius=radius * zoom)
    return pygame.transform.smoothscale(large, size)


@lru_cache(maxsize=512)
def solid_box(
    size: tuple[int, int], radius: int, colour: Colour, edge: Colour | None, thickness: int
) -> pygame.Surface:
    """An opaque `rounded_box`, packed so that it is copied and not blended: many times quicker."""
    box = rounded_box(size, radius, colour, 255, edge, thickness).copy()
    # Shrinking leaves every pixel a trace short of opaque.
    inside = box.get_rect().inflate(-2 * (radius + thickness), -2 * (thickness + 1))
    if min(inside.size) > 0:
        box.fill(colour, inside)
    box.set_alpha(255, pygame.RLEACCEL)
    return box


def blit_faded(
    target: pygame.Surface, picture: pygame.Surface, at: tuple[float, float], alpha: float
) -> None:
    if alpha >= 1:
        target.blit(picture, at)
        return
    picture.set_alpha(max(0, round(255 * alpha)))
    target.blit(picture, at)
    picture.set_alpha(255)


@lru_cache(maxsize=1)
def veil(size: tuple[int, int]) -> pygame.Surface:
    sheet = pygame.Surface(size, pygame.SRCALPHA)
    sheet.fill((*INK, 170))
    return sheet
