"""Finds columns of a log that were filled in after the action, and so give it away."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ..data.history import History
from ..data.states import Value
from .chance import surprise

NEARLY_ALL = 0.98
CERTAIN = 15  # nats
MOST_ROWS = 20_000


def giveaways(history: History, features: Sequence[str]) -> dict[str, str]:
    """For each such one of `features`, what is suspicious about it."""
    rows = list(history)[: MOST_ROWS if features else 0]
    states, actions = [row.state.unpack() for row in rows], [row.action for row in rows]
    found = {}
    for name in features:
        values = [state.get(name) for state in states]
        if why := _names_it(values, actions) or _only_with(values, actions):
            found[name] = why
    return found


def _names_it(values: Sequence[Value], actions: Sequence[str]) -> str | None:
    by_value: dict[Value, Counter[str]] = defaultdict(Counter)
    for value, action in zip(values, actions, strict=True):
        by_value[value][action] += 1
    # A value's first row predicts nothing, or a column of ids would be right every time.
    right = sum(max(counts.values()) - 1 for counts in by_value.values())
    asked, commonest = len(values) - len(by_value), max(Counter(actions).values())
    is_sure = asked > len(values) / 2 and right >= NEARLY_ALL * asked
    if is_sure and len(values) - commonest >= max(CERTAIN, len(values) / 10):
        return f"it alone tells the action {right / asked:.0%} of the time"
    return None


def _only_with(values: Sequence[Value], actions: Sequence[str]) -> str | None:
    """Some logs write 0 or false where others leave a cell empty."""
    has_gaps, totals = None in values, Counter(actions)
    pairs = zip(values, actions, strict=True)
    filled = Counter(did for value, did in pairs if (value is not None if has_gaps else value))
    always = [action for action in filled if filled[action] >= NEARLY_ALL * totals[action]]
    sometimes = [action for action, _ in filled.most_common(1) if has_gaps]
    for own in (always if has_gaps else always[:1], sometimes):
        agree, everywhere = sum(filled[each] for each in own), sum(totals[each] for each in own)
        strength = surprise(agree, filled.total(), everywhere, len(actions))
        if agree >= NEARLY_ALL * filled.total() and strength > CERTAIN:
            return f"it is filled in only for {', '.join(own[:3])}{', ...' * (len(own) > 3)}"
    return None
