GAME = """
game: brawl
kinds:
  foe: {place: place, health: number}
facts:
  me: {place: place}
  is_on: boolean
  foes: list of foe
actions:
  attack: {place: true}
"""
TREE = """
game: brawl
learners: {aims: {placer: auto}}
tree: {if: is_on, sequence: [propose: attack, pick_location: aims, perform]}
"""
TEST = """
tree: pal.yaml
tests:
  - name: it goes for the weakest, as you do
    targets: {attack: %s}
    steps:
      - facts: {foes: [{place: [1, 1], health: 9}, {place: [2, 2], health: 3}]}
      - {player_does: attack, at: [2, 2], times: 2}
      - facts: {is_on: true, foes: [{place: [2, 2], health: 5}, {place: [7, 1], health: 4}]}
      - expect: {does: attack, at: [7, 1]}
"""


def test_a_script_can_offer_entities(pardner, write):
    game = write("brawl.game.yaml", GAME)
    write("pal.yaml", TREE)
    outcome = pardner("test", "--plugin", game, write("pal.test.yaml", TEST % "foes"))
    assert outcome.code == 0, outcome.out + outcome.err
    outcome = pardner("test", "--plugin", game, write("pal.test.yaml", TEST % "fos"))
    assert outcome.code == 1 and "'foes'" in outcome.out + outcome.err
