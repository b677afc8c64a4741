game: towers
description: Lesson 8. A whole companion, with the five priorities, includes and a subtree.

include: [towers/opinions]

variables:
  reserve: 60

define:
  gold_to_spare: gold > reserve
  my_side: landmarks.player_side if leans(tactics, together) else landmarks.far_side

learners:
  habits: {classifier: auto, never: [delete_tower]}
  combos: {ngram: 2}
  spots: {placer: auto}

subtrees:
  copy_you:
    params: {actions: [build_tower], near: landmarks.player_side}
    tree:
      if: gold_to_spare
      sequence:
        - {ask_learned_classifier: habits, among: actions}
        - {pick_location: spots, near: near}
        - claim
        - ask_player
        - perform

tree:
  selector:
    - name: self-preservation
      sequence:
        - {consult_opinion: self_preservation, above: 2 * me.health}
        - do: heal
    - name: leader
      interrupts: false
      if: leans(leader, lead) or player.idle_for < 3
      sequence: [ngram_shortcut: combos, claim, perform]
    - name: aggression
      interrupts: false
      if: leans(aggression, stealth)
      sequence:
        - {propose: repair_tower, at: weakest.tower}
        - claim
        - perform
    - name: tactics
      interrupts: false
      cooldown: 10
      subtree: copy_you
      with:
        actions: [build_tower, build_wall]
        near: my_side
    - name: accuracy
      interrupts: false
      cooldown: 20 / opinion.accuracy
      subtree: copy_you
      with:
        actions: [damage_upgrade, aoe_upgrade, upgrade_ability, upgrade_fire_rate]
    - name: earn
      do: mine
    - wait: 1
