import pytest

from pardner.learners import History, LearningError, NGrams, NGramSettings

PAIRS = NGramSettings((2,))


def test_nine_in_ten_does_not_fire(played):
    miss = NGrams(PAIRS, played("ab" * 9 + "ac")).predict(["a"])
    assert not miss
    assert miss.reason == "b followed a 9 times in 10, which is not above 90%"


def test_ten_in_eleven_fires(played):
    shortcut = NGrams(PAIRS, played("ab" * 10 + "ac")).predict(["a"])
    assert (shortcut.action, shortcut.confidence) == ("b", 10 / 11)
    assert shortcut.evidence()["counts"] == {"b": 10, "c": 1}
    assert shortcut.demonstrations == (19, 17, 15, 13, 11)


def test_once_never_fires(played):
    ngrams = NGrams(history=played("abc"))
    assert [bool(ngrams.predict(run)) for run in ("", "a", "ab", "z")] == [False] * 4


def test_the_longest_run_that_fires_wins(played):
    ngrams = NGrams(history=played("ab" * 30 + "xac" * 2))
    assert ngrams.predict("xa").action == "c"
    assert ngrams.predict("ya").action == "b"
    assert ngrams.predict("xa", allowed=lambda action: action != "c").action == "b"
    assert "not allowed" in ngrams.predict("xa", allowed=lambda action: False).reason


@pytest.mark.parametrize(
    ("offsets", "start", "expected"),
    [([(0, 0), (0, 0)], (7, 8), (7, 8)), ([(1, 0, 2), (3, 0, 2)], (0, 1, 1), (2, 1, 3))],
)
def test_the_place_is_the_last_plus_the_mean_offset(offsets, start, expected):
    history, ngrams = History(), NGrams(PAIRS)
    for base, offset in enumerate(offsets):
        ngrams.saw(history.record({}, "build", [base] * len(offset)))
        ngrams.saw(history.record({}, "repair", [base + part for part in offset]))
    assert ngrams.predict(["build"], start).place == expected
    assert ngrams.predict(["build"]).place is None


def test_a_run_does_not_span_episodes():
    history = History()
    for _ in range(3):
        history.record({}, "a")
        history.end_episode()
    assert NGrams(PAIRS, history).predict(["a"]).counts == {}


def test_lengths_are_limited():
    with pytest.raises(LearningError, match="from 2 to 8"):
        NGramSettings((2, 9))
