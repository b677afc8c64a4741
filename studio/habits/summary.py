"""All that `pardner habits` reports, as plain data and as text."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from ...learners import Habits, find_habits
from ...learners.classifiers.fitting import Plugins
from ...learners.habits import Rule, Run
from ...learners.habits.agreement import Agreement, agreement
from ...learners.habits.patterns import Pattern, find_patterns
from ...learners.habits.rules import MOST_ROWS
from ..output import counted
from .sources import Learned

OTHERS_SHOWN = 4


@dataclass(frozen=True)
class Summary:
    learned: Learned
    habits: Habits
    patterns: list[Pattern]
    agreement: Agreement | None

    def to_json(self) -> dict[str, Any]:
        habits, held_out = self.habits, self.agreement
        return {
            "game": self.learned.game,
            "demonstrations": len(self.learned.history),
            "rules": [rule_json(rule) for rule in habits.rules],
            "otherwise": habits.otherwise and rule_json(habits.otherwise),
            "accuracy": held_out and held_out.rules,
            "baseline_accuracy": held_out and held_out.commonest,
            "model": self.learned.settings.classifier,
            "model_accuracy": held_out and held_out.model,
            "model_agreement": held_out and held_out.rules_with_model,
            "runs": [{"after": list(run.after), **_claim(run, run.words)} for run in habits.runs],
            "places": [
                {"pattern": each.reason.kind, **_claim(each, each.reason.words)}
                for each in self.patterns
            ],
            "opinions": self.learned.opinions,
            "warnings": list(self.learned.warnings),
        }

    def lines(self) -> Iterator[str]:
        history, habits = self.learned.history, self.habits
        latest = f", of which the latest {MOST_ROWS:,} count" * (len(history) > MOST_ROWS)
        yield f"{counted(len(history), 'demonstration')} in {self.learned.name}{latest}"
        rules = [f"When {rule.when}: {rule.action} {tally(rule)}" for rule in habits.rules]
        if habits.otherwise is not None:
            if not rules:
                rules.append("None that chance would not explain.")
            rules.append(f"{'Otherwise' if habits.rules else 'In all'}: {_mix(habits.otherwise)}")
        sections = {
            "Rules (the first that holds decides)": rules,
            "Runs of actions": [
                f"After {', '.join(run.after)}: {run.action} {tally(run)}" for run in habits.runs
            ],
            "Places": [
                f"{each.action}: {each.reason.words} {tally(each)}" for each in self.patterns
            ],
            "Opinions": list(opinion_lines(self.learned.opinions)),
            "On rows that they were not drawn from": list(self._agreement_lines()),
        }
        for heading, lines in sections.items():
            if lines:
                yield from ("", heading, *(f"  {line}" for line in lines))

    def _agreement_lines(self) -> Iterator[str]:
        if held_out := self.agreement:
            model = self.learned.settings.classifier
            if self.habits.rules:
                yield (
                    f"The rules agree with the player {held_out.rules:.0%} of the time, "
                    f"and with the model ({model}) {held_out.rules_with_model:.0%}."
                )
            yield (
                f"The model agrees with the player {held_out.model:.0%} of the time, "
                f"and the commonest action {held_out.commonest:.0%}."
            )


def summarise(learned: Learned, features: Collection[str] | None, plugins: Plugins) -> Summary:
    history = learned.history
    return Summary(
        learned,
        find_habits(history, features=features),
        find_patterns(history),
        agreement(history, learned.settings, features, plugins),
    )


def rule_json(rule: Rule) -> dict[str, Any]:
    return {"when": rule.when, **_claim(rule, rule.words), "counts": rule.counts}


def tally(claim: Rule | Run | Pattern) -> str:
    return f"({len(claim.demonstrations):,} of {claim.support:,})"


def opinion_lines(opinions: Any) -> Iterator[str]:
    for name, entries in opinions.items():
        for entry in entries:
            about = "" if entry.get("key") is None else f"[{entry['key']}]"
            cause = f" ({entry['cause']})" if entry.get("cause") else ""
            yield f"{name}{about}: {entry['value']:.2f}{cause}"


def _claim(claim: Rule | Run | Pattern, words: str) -> dict[str, Any]:
    return {
        "action": claim.action,
        "support": claim.support,
        "share": len(claim.demonstrations) / claim.support,
        "words": words,
        "demonstrations": list(claim.demonstrations),
    }


def _mix(rule: Rule) -> str:
    others = [f"{action} ({count:,})" for action, count in rule.counts.items()][1:]
    more = ["..."] * (len(others) > OTHERS_SHOWN)
    return ", ".join([f"{rule.action} {tally(rule)}", *others[:OTHERS_SHOWN], *more])
