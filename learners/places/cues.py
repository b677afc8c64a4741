"""The things that the placer measures about a place, and the words for each."""

from typing import NamedTuple

AGES = ("newest", "second", "recent", "old")
RUNS = ("2", "3", "4")


class Reason(NamedTuple):
    """What counts most in a place's favour. `fact` names the game's fact, if `kind` is "fact"."""

    kind: str
    words: str
    fact: str | None = None


LINE = Reason("line", "continues a line")
PATTERN = Reason("pattern", "repeats a pattern of steps")
CORNER = Reason("corner", "turns a corner")
GAP = Reason("gap", "fills a gap")
BESIDE = Reason("beside", "beside earlier work")
LEVEL = Reason("near", "in line with earlier work")
NEAR = Reason("near", "near earlier work")
AGAIN = Reason("again", "where the player did it before")
PLAYER = Reason("player", "near the player")

# Each of these points at a few places.
POINTED: dict[str, Reason] = {
    **{f"line_of_{run}_{age}": LINE for run in RUNS for age in AGES},
    **{f"back_of_{run}": LINE for run in RUNS},
    "clear_line": LINE,
    "line_handed_on": LINE,
    "steps_handed_on": PATTERN,
    "further_along": LINE,
    "line_of_own": LINE,
    "line_of_any": LINE,
    "same_step": LINE,
    "same_long_step": LINE,
    "same_step_twice": LINE,
    "same_step_thrice": LINE,
    "row_is_long_enough": LINE,
    "earlier_step": PATTERN,
    "step_before_last": PATTERN,
    "followed_1": PATTERN,
    "followed_2": PATTERN,
    "followed_3": PATTERN,
    "followed_far": PATTERN,
    "followed_last_time": PATTERN,
    "mirrored": PATTERN,
    "next_row": PATTERN,
    "next_row_start": PATTERN,
    "step_back": CORNER,
    "turn": CORNER,
    "turn_when_due": CORNER,
    "same_turn": CORNER,
    "gap": GAP,
    "hole_in_row": GAP,
    "end_of_broken_row": LINE,
    "above_last": BESIDE,
    "below_last": BESIDE,
    "on_upwards": LINE,
    "above_any": BESIDE,
    "above_next_in_order": PATTERN,
}
# These say that work stays together, which a player who scatters it soon disproves.
CLOSENESS: dict[str, Reason] = {
    "beside_last": BESIDE,
    "diagonal_to_last": BESIDE,
    "beside_second_last": BESIDE,
    "beside_recent": BESIDE,
    "beside_any": BESIDE,
    "beside_two": GAP,
    "diagonal_to_any": BESIDE,
    "near_last": NEAR,
    "level_with_last": LEVEL,
    "in_row_with_last": LEVEL,
    "in_plane_of_work": LEVEL,
    "within_work": NEAR,
    "on_used_lines": LEVEL,
    "over_work": LEVEL,
    "on_the_ground": LEVEL,
    "at_last_height": LEVEL,
}
HABITS: dict[str, Reason] = {
    "taken": AGAIN,
    "returns": AGAIN,
    "repeats": AGAIN,
    "often_here": AGAIN,
    "near_usual": Reason("again", "near the player's usual places"),
    "on_other_work": Reason("again", "on earlier work"),
    "by_other_work": BESIDE,
    "near_latest_action": Reason("near", "near the player's last action"),
    "near_player": PLAYER,
}
CUES = POINTED | CLOSENESS | HABITS
INDEX = {name: index for index, name in enumerate(CUES)}
