game: towers
description: Builds the way you build, fills the gaps you leave, and looks after itself first.

include: [common/imitation, towers/opinions]

variables:
  reserve: 100    # It buys nothing until the party has this much gold.

learners:
  habits: {classifier: auto, never: [delete_tower]}
  places: {locate_by: [gold, wave]}

tree:
  selector:
    - name: self-preservation
      note: The one branch that may interrupt a job.
      selector:
        - name: knocked out
          if: me.down
          wait: 1
        - name: go and heal
          sequence:
            - consult_opinion: self_preservation
              above: 2 * me.health
            - do: heal

    - name: leader
      interrupts: false
      selector:
        - name: finish the job
          note: What you nearly always do next, such as repairing what you have just built.
          sequence:
            - ngram_shortcut: combos
              except: [build_tower, build_wall, build_trench, mine, heal, move, wait]
            - pick_location: places
            - claim
            - perform
        - name: start work
          note: A leader starts when it likes. A follower waits until you have made a move.
          if: gold >= reserve
          cooldown: 8
          sequence:
            - check: leans(leader, lead) or player.idle_for < 2 or player.gone
            - ask_learned_classifier: habits
              except: [mine, heal, move, wait]
            - pick_location: places
            - subtree: carry_out

    - name: aggression
      interrupts: false
      selector:
        - name: build forward
          if: gold >= reserve
          cooldown: 20
          sequence:
            - consult_opinion: aggression
              is: action
            - {propose: build_tower, at: sites.forward_tower}
            - subtree: carry_out
        - name: mend
          if: weakest.tower_health < 0.6
          do: repair_tower
          at: weakest.tower

    - name: tactics
      interrupts: false
      if: gold >= reserve
      cooldown: 8
      sequence:
        - ask_learned_classifier: habits
          except: [mine, heal, move, wait]
        - pick_location: places
          near: landmarks.player_side if leans(tactics, together) else landmarks.far_side
          within: 3
        - subtree: carry_out

    - name: accuracy
      interrupts: false
      if: gold >= reserve
      sequence:
        - consult_opinion: accuracy
          chance: true
        - ask_learned_classifier: habits
          among: [damage_upgrade, range_upgrade, slow_upgrade, aoe_upgrade, upgrade_ability, upgrade_fire_rate]
        - subtree: carry_out

    - name: default
      selector:
        - {do: mine, if: quarry_free}
        - wait: 1
