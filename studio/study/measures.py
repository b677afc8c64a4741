"""The measures that a study takes of any game, and which end of each is better."""

from __future__ import annotations

OVERLAPS = ("action_overlap", "work_overlap", "place_overlap")
COSTS = ("trainings", "training_ms", "decisions", "decision_us", "cpu_seconds")
MEASURES = ("score", "seconds", *OVERLAPS, *COSTS)
# These rest on what the game declares. A metric of the game's own with one of these names wins.
EFFORTS = ("building_overlap", "building_place_overlap", "buildings", "repairs", "idle_share")
FITS = (*EFFORTS[:2], *OVERLAPS)
# Unless the file names one, fit is the first of these that any match has.
USUAL_FITS = ("building_overlap", "work_overlap", "action_overlap")

GOALS = {
    **dict.fromkeys(("score", *FITS), "highest"),
    **dict.fromkeys(("idle_share", "training_ms", "decision_us", "cpu_seconds"), "lowest"),
}
