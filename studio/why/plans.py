"""Words a plan: its ranking, what was ruled out, the evidence, and how its place was chosen."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ...behaviours.learning.notes import DemonstrationNote
from ..output import at, counted, shown
from .pieces import Line, Piece, Point, heading
from .queries import Query

Data = Mapping[str, Any]
Demonstrations = Mapping[int, DemonstrationNote]
_CHOICES_SHOWN = 5
_MODELS_SHOWN = 3
_PLACINGS = {
    "location": "Going by the player's places in situations like this, it aimed for {point}.",
    "offset": "The player's usual offset from the last action leads to {point}.",
    "near": "It took the free place nearest to {point}, as the tree asked.",
    "game": "It had no place to learn from, so the game chose one.",
}


def point(place: Iterable[float] | None) -> Point | None:
    return None if place is None else tuple(place)


def deed(action: str, place: Any) -> str:
    return action + at(place)


def plan_piece(plan: Data, demonstrations: Demonstrations, query: Query | None) -> Piece:
    """`demonstrations` are the notes of the player's actions in this run, by id, and `query` is
    the one that ranked the places."""
    evidence, located = plan["evidence"] or {}, plan["located"] or {}
    return (
        heading("Why this action"),
        *_ranking(plan, evidence),
        *_lowered(evidence.get("corrected", {})),
        *_ruled_out(plan["ruled_out"]),
        heading("Learned from"),
        *_demonstrations(evidence.get("demonstrations", []), demonstrations),
        *_grounds(evidence),
        heading("Why this place"),
        *_placing(located),
        *(
            Line("failure", "Passed over", f"{shown(p)} ({why})")
            for p, why in located.get("passed_over", ())
        ),
        *_demonstrations(located.get("demonstrations", []), demonstrations),
        *_ranked_places(query, point(plan["place"])),
    )


def _ranking(plan: Data, evidence: Data) -> Iterator[Line]:
    ranking = plan["ranking"]
    if plan["source"] == "proposal":
        yield Line("text", text=f"The tree proposed {ranking[0][0]}; no learner chose it.")
    elif grounds := evidence.get("next_and_share"):
        basis = counted(evidence["examples"], "example")
        yield Line("text", text=f"What the player would leave undone, from {basis}:")
        for rank, (action, share) in enumerate(ranking[:_CHOICES_SHOWN]):
            chance, lately = grounds[action]
            text = f"{share:.0%} (next {chance:.0%}, lately {lately:.0%})"
            yield Line("choice" if rank else "chosen", action, text, share=share)
    elif counts := evidence.get("counts"):
        total, after = sum(counts.values()), ", ".join(evidence["after"])
        yield Line("text", text=f"What the player did next after {after}:")
        for action, count in sorted(counts.items(), key=lambda each: -each[1]):
            kind = "chosen" if action == ranking[0][0] else "choice"
            yield Line(kind, action, f"{count} of {total}", share=count / total)
    else:
        basis = f", from {counted(evidence['examples'], 'example')}" if evidence else ""
        yield Line("text", text=f"What the player would do{basis}:")
        for rank, (action, share) in enumerate(ranking[:_CHOICES_SHOWN]):
            yield Line("choice" if rank else "chosen", action, f"{share:.0%}", share=share)
        if rest := ranking[_CHOICES_SHOWN:]:
            text = ", ".join(f"{action} {share:.0%}" for action, share in rest)
            yield Line("values", text=f"then {text}")


def _lowered(corrected: Data) -> Iterator[Line]:
    for action, (before, after) in corrected.items():
        if f"{before:.0%}" != f"{after:.0%}":
            why = "the player has corrected it in states like this"
            yield Line("failure", "Lowered", f"{action}, from {before:.0%} to {after:.0%} ({why})")


def _ruled_out(ruled_out: Iterable[tuple[str, str]]) -> Iterator[Line]:
    """Actions that fell for the same reason share a line."""
    by_reason: dict[str, list[str]] = {}
    for action, reason in ruled_out:
        by_reason.setdefault(reason.removeprefix(f"{action} is "), []).append(action)
    for reason, actions in by_reason.items():
        yield Line("failure", "Ruled out", f"{', '.join(actions)} ({reason})")


def _grounds(evidence: Data) -> Iterator[Line]:
    if "votes" in evidence:
        yield Line("text", text=f"{evidence['votes']} of {evidence['trees']} trees voted for it.")
    if neighbours := evidence.get("neighbours"):
        actions = ", ".join(each["action"] for each in neighbours)
        yield Line("text", text=f"In the {len(neighbours)} nearest situations: {actions}.")
    if splits := evidence.get("splits"):
        yield Line("text", text="The decision tree asked:")
        for split in splits:
            bound = "" if split["against"] is None else f" {shown(split['against'])}"
            text = f"{split['feature']} {split['test']}{bound} (it was {shown(split['value'])})"
            yield Line("values", text=text, depth=1)
    rival = f" (beside {evidence['rival']})" if evidence.get("rival") else ""
    for side, sign in (("for", 1), ("against", -1)):
        weighed = [each for each in evidence.get("features", ()) if each["weight"] * sign > 0]
        if weighed:
            text = ", ".join(f"{each['feature']} = {shown(each['value'])}" for each in weighed)
            yield Line("text", text=f"Weighed most {side} it{rival}:")
            yield Line("values", text=text, depth=1)
    if blend := evidence.get("blend"):
        yield Line("text", text="The models that count most in the blend:")
        parts = (
            f"{each['model']} (weight {each['weight']:.0%}) says {each['confidence']:.0%}"
            for each in blend[:_MODELS_SHOWN]
        )
        yield Line("values", text=", ".join(parts), depth=1)


def _placing(located: Data) -> Iterator[Line]:
    if located.get("kind") == "placer":
        text = f"Its likeness to the player's places is {shown(located['likeness'])}"
        reason = f" ({located['reason']})" if located["reason"] else ""
        yield Line("text", text=f"{text}{reason}; the player's usual choice gets about 0.5.")
        if "wanted" in located:
            chance = f"{located['wanted']:.0%}"
            yield Line("text", text=f"The chance that the player would want it there is {chance}.")
    elif located.get("kind") == "target":
        habit = f", who goes for: {located['reason']}" if located["reason"] else ""
        text = f"It is {located['likeness']:.0%} likely to be the choice of the player{habit}."
        yield Line("text", text=text)
    elif located.get("kind") == "game" and "query" in located:
        yield Line("text", text="The player's own places played no part in it.")
        return
    if located.get("kind") not in _PLACINGS:
        return
    text = _PLACINGS[located["kind"]].format(point=shown(located.get("point")))
    if located.get("widened"):
        text += " That region had no room, so it looked further out."
    region = located.get("region")
    yield Line("text", text=text, box=region and (tuple(region["low"]), tuple(region["high"])))


def _ranked_places(query: Query | None, place: Point | None) -> Iterator[Line]:
    if query is None:
        return
    yield from query.piece()
    if place is not None and place != query.winner:
        text = f"It went on to {shown(list(place))}, as the better ones were claimed or refused."
        yield Line("text", text=text)


def _demonstrations(ids: list[int], known: Demonstrations) -> Iterator[Line]:
    for note in (known[each] for each in ids if each in known):
        text = f"the player's {deed(note.action, note.place)}"
        yield Line("demonstration", text=text, tick=note.tick, place=point(note.place))
    if shipped := sum(each < 0 for each in ids):
        yield Line("text", text=f"{counted(shipped, 'starting habit')} from 'start_with'.")
    if earlier := sum(each >= 0 and each not in known for each in ids):
        yield Line("text", text=f"{counted(earlier, 'demonstration')} from before this run.")
