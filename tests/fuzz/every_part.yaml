# A short tree for the tests' farm that uses every part of the language.
format: 1
variables: {count: 0, mood: calm, spot: {type: place}, costs: [5, 7], route: [[0, 0], [1, 1]]}
shared: {alarm: false}
define:
  hurt: event.health < 1
  wet(p, more): curve(tile(p).damp, [0, 1], [0, more]) + otherwise(heading(me).x, 0)
events:
  - {event: bitten, if: hurt, set: {spot: event.place, shared.alarm: true}}
opinions:
  nerve:
    poles: [shy, bold]
    start: 1
    default: shy
    ask: Bold?
    answers: [no, yes]
    observe: [{event: dawn, change: 0.1}]
  danger:
    poles: [safe, deadly]
    per: event.foe
    observe: [{event: bitten, toward: 2 * event.health, rate: 10%}]
learners:
  habits: {classifier: knn, neighbours: 2, drop_features: 10%, retrain_every: 5, never: [rest]}
  combos: {ngram: [2, 3], above: 90%, min_count: 1}
  places: {locate_by: [gold], min_size: 2, relative_to: player}
  spots: {placer: auto, retrain_every: 5}
orders:
  hold: {key: h, at: place, label: Hold, reply: OK}
subtrees:
  nearest:
    params: {reach: 2}
    outputs: {best: {type: place}}
    tree:
      find: best
      among: around(me, reach) + line(me, well)[-2:]
      where: can(sow, it) and all(distance(it, p) > 1 for p in route if sees(p, it))
      score: wet(it, 2) - walk(me, it) / 4
  copy:
    params: {sure: 0.2, actions: [sow, water], who: rat, goal: }
    tree:
      sequence:
        - selector:
            - {ngram_shortcut: combos, after: player, max_chain: 2, among: actions}
            - {ask_learned_classifier: habits, min_confidence: sure, min_examples: 1}
            - {propose: sow, at: goal, if: foe.kind != who}
        - {pick_location: places, near: goal, within: 5}
        - claim
        - {ask_player: , patience: 0, except: [water]}
        - perform
background:
  - resume: 2s
    at_most: 1
    sequence:
      - {on_event: bitten, if: event.health < 1, within: 1s}
      - {subtree: nearest, fixed: {reach: "random(1, 3)"}, into: {best: spot}}
      - {say: [Ow, "{event.foe}!"], topic: pain, every: 5s, priority: 1, for: 1s}
      - {propose: water, enabled: true, if: not refusal == gold}
      - {pick_location: spots, where: it.x < 5, score: it.likeness * 2}
      - {order_done: , if: order.age > 1}
  - {say: "{mood} at {round(time, 1)}", cooldown: 500ms}
  - {do: shout, with: {volume: "max(costs) / 2"}, repeat: 2}
  - {subtree: copy, with: {sure: count / 10, goal: "route[1]"}, retry: forever}
  - resume: true
    states:
      - {name: busy, wait: n, for_each: {n: costs}, to: [{state: idle, ends: success, for: 1s}]}
      - name: idle
        goal: count > 3 and gold > 0
        max_steps: 4
        pursue: [{do: rest, needs: gold > 1, gives: {count: count + 1, gold: gold - 1}, cost: 2}]
        to: {state: busy, event: bitten, if: event.health < state.age}
tree:
  parallel:
    - utility:
        - {consult_opinion: danger, about: rat, above: 1.2, score: opinion.nerve}
        - {consult_opinion: nerve, is: bold, score: 2, interrupts: false}
        - {wait: 0.1, score: "opinion.danger[foe.kind]", finally: {mood: tired}}
      stickiness: 0.5
    - random:
        - {stub: [running, success], weight: 3, timeout: 1s, name: stand-in, note: Later.}
        - {check: "leans(nerve, shy) and mood in [calm, cross]", result: invert}
    - sequence:
        - {set: {count: count + 1}, while: not shared.alarm or known(spot)}
        - {do: chase, at: foe, until: "distance(me, 2 * well - level.gate) < 1"}
      reactive: true
  succeed: 2
