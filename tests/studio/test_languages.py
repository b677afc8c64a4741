import json

import polib
import pytest

from pardner import LoadError
from pardner.studio.serve.server import Server

TREE = """
orders: {hold: {label: Wait there, reply: Holding.}}
opinions: {lead: {poles: [mine, yours], ask: "Who leads?", answers: [I do, You do]}}
variables: {mood: {one_of: [calm, cross]}}
subtrees: {remark: {params: {line: Hm.}, tree: {say: "{line}"}}}
tree:
  sequence:
    - set: {mood: calm}
    - say: "{me.name} is {mood} {{now}}, with {round(random() * 100)} gold."
    - wait: 1
    - {subtree: remark, with: {line: All quiet.}}
    - wait: 1
    - say: [One., Two.]
      priority: 5
    - wait: 1
"""
LINE = "{me.name} is {mood} {{now}}, with {round(random() * 100)} gold."
JAPANESE = {
    LINE: "金貨{ round(random()*100) }枚、{me.name}は{{今}}{mood}。",
    "calm": "穏やか",
    "All quiet.": "異常なし。",
    "Wait there": "そこで待て",
    "Holding.": "待ちます。",
    "Who leads?": "誰が先導？",
    "I do": "私",
}


@pytest.fixture
def translated(pardner, write, tmp_path):
    def translated(words, encoding="utf-8"):
        assert pardner("lines", write("pal.yaml", TREE), "--out", tmp_path / "pal.pot").code == 0
        file = polib.pofile(str(tmp_path / "pal.pot"))
        for entry in file:
            entry.msgstr = words.get(entry.msgid, "")
        return write("ja.po", str(file).replace("\n", "\r\n").encode(encoding))

    return translated


def test_the_template_lists_all_that_a_player_reads(pardner, write):
    listed = [each["text"] for each in pardner("lines", write("pal.yaml", TREE), "--json").json]
    assert sorted(listed) == sorted([*JAPANESE, "cross", "One.", "Two.", "You do"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_translation_changes_the_words_and_nothing_else(farm, translated, pardner, encoding):
    plain, other = farm(TREE), farm(TREE, language=translated(JAPANESE, encoding))
    said = {}
    for tick in range(40):
        for made in (plain, other):
            if tick == 39:
                made.party.order("hold")
            made.tick()
        assert plain.ada.speech_id == other.ada.speech_id
        said[plain.ada.speech] = (other.ada.speech, other.ada.speech_id)
    first, *_ = said
    gold = first.split()[-2]
    assert (first, said[first][0]) == (
        f"Ada is calm {{now}}, with {gold} gold.",
        f"金貨{gold}枚、Adaは{{今}}穏やか。",
    )
    ids = {e["text"]: e["id"] for e in pardner("lines", plain.ada.tree.name, "--json").json}
    assert said["All quiet."] == ("異常なし。", ids["All quiet."]) and said[first][1] == ids[LINE]
    assert {text for text, _ in said.values()} & {"One.", "Two."}
    [order], [opinion] = other.party.orders, other.party.opinions
    assert (order.label, opinion.ask) == ("そこで待て", JAPANESE["Who leads?"])
    assert opinion.answers == ("私", "You do") and other.notes("say") == plain.notes("say")


@pytest.mark.parametrize(
    ("words", "cause"),
    [({LINE: "{me.name} {mood}"}, "lacks {round"), ({"One.": "{gold}"}, "has {gold}, which")],
)
def test_values_are_checked(farm, translated, words, cause):
    with pytest.raises(LoadError, match=cause) as refusal:
        farm(TREE, language=translated(words))
    assert refusal.value.problems[0].source_line == f'msgstr "{next(iter(words.values()))}"'


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('msgid "a"\nmsgstr "b"\n\nnonsense\n', "ja.po:4:1: error: this is not a line of a .po"),
        ('msgid "a"\nmsgstr "é"\n'.encode("cp1252"), "not UTF-8"),
        ("", "this file has no lines"),
    ],
)
def test_a_bad_file_is_named(pardner, write, content, cause):
    done = pardner("run", write("pal.yaml", TREE), "--language", write("ja.po", content))
    assert done.code == 1 and cause in done.err


def test_the_server_sends_the_translation_with_its_id(translated):
    files = {
        "pal.yaml": "tree: {say: All quiet.}",
        "ja.po": translated(JAPANESE).read_text("utf-8"),
    }
    hello = {"protocol": 1, "tree": "pal.yaml", "files": files, "bounds": [[0, 0], [1, 1]]}
    with Server() as server:

        def send(kind, **fields):
            return json.loads(server.exchange(json.dumps({"kind": kind, **fields}).encode()))

        assert send("hello", **hello, language="no.po")["errors"][0]["field"] == "language"
        send("hello", **hello, language="ja.po")
        [state] = send("tick", join=[{"name": "Pip"}])["states"]
    assert (state["speech"], state["speech_id"]) == ("異常なし。", "8c688e3d")


def test_japanese_is_drawn_in_letters_and_wrapped():
    import pygame

    from pardner.games.kit.window.shapes import lettering, text_width, wrapped

    pygame.font.init()
    if not pygame.font.match_font("notosanscjkjp,yugothicui,meiryo,hiraginosans"):
        pytest.skip("this system has no Japanese font")
    drawn = {pygame.image.tobytes(lettering(each, 14, (0, 0, 0)), "RGBA") for each in "異常"}
    lines = wrapped("異常なし。" * 9, 14, 120)
    assert len(drawn) == 2 and "".join(lines) == "異常なし。" * 9
    assert all(text_width(line.rstrip("。"), 14) <= 120 for line in lines)
