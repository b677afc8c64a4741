"""Tree files at and past the stated limits."""

import pytest


def nested(levels, modifiers=""):
    return "tree: " + "{sequence: [" * (levels - 1) + "{wait: 1}" + f"]{modifiers}}}" * (levels - 1)


def test_the_deepest_tree_allowed_runs_with_every_modifier(farm):
    every = ", result: invert, if: true, while: true, until: false, cooldown: 1, timeout: 0.2"
    text = nested(64, every + ", repeat: 2, retry: 2, finally: {x: 1}")
    assert farm(f"variables: {{x: 0}}\n{text}").tick(3) == "rrs"


def doubling(use, define):
    return "\n".join(define(i, f"{{sequence: [{use(i - 1)}, {use(i - 1)}]}}") for i in range(1, 25))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        pytest.param("#" * 1_000_001, "1 MB", id="size"),
        pytest.param(nested(65), "64 levels", id="levels"),
        pytest.param("tree: " + "[" * 400_000, "64 levels", id="brackets"),
        pytest.param("tree:\n  sequence:\n" + "  - wait: 1\n" * 20_000, "20,000", id="nodes"),
        pytest.param(
            "background:\n- &a0 {wait: 1}\n" + doubling("*a{}".format, "- &a{} {}".format),
            "aliases",
            id="aliases",
        ),
        pytest.param(
            "tree: {subtree: s24}\nsubtrees:\n s0: {tree: {wait: 1}}\n"
            + doubling("{{subtree: s{}}}".format, " s{}: {{tree: {}}}".format),
            "20,000",
            id="subtrees",
        ),
        pytest.param(
            "tree: {subtree: s40}\nsubtrees:\n s0: {params: {n: 1}, tree: {wait: n}}\n"
            + "".join(
                f" s{i}: {{params: {{n: time}}, tree: {{subtree: s{i - 1}, with: {{n: n + n}}}}}}\n"
                for i in range(1, 41)
            ),
            "5,000 terms",
            id="arguments",
        ),
    ],
)
def test_input_past_a_limit_is_refused(problems, text, words):
    assert words in problems(text)[0].message


def test_checking_says_where_it_gave_up(problems):
    found = problems("tree:\n  sequence:\n" + "  - wait: soon\n" * 300)
    assert len(found) == 201
    assert (found[-1].line, found[-1].message) == (203, "checking stopped here, after 200 errors")
