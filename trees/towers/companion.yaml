game: towers
description: Builds the way you build, fills the gaps you leave, and looks after itself first.

include: [common/imitation, towers/opinions]

variables:
  reserve: 100  # It builds nothing with less gold than this, so that walls can't eat it all.

learners:
  habits: {classifier: auto, never: [delete_tower]}
  combos: {ngram: 2}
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
      reactive: false
      selector:
        - name: finish the job
          note: What you nearly always do next, such as repairing what you have just built.
          sequence:
            - ngram_shortcut: combos
              except: [build_tower, build_wall, build_trench, mine, heal, move, wait]
            - claim
            - ask_player:
              except: [repair_tower, repair_wall, repair_trench]
            - perform
        - name: start something new
          note: What you would do now, where you would do it.
          cooldown: 60
          sequence:
            - subtree: may_spend
            - ask_learned_classifier: habits
              except: [mine, heal, move, wait]
            - pick_location: places
            - subtree: off_their_way
            - subtree: carry_out

    - name: aggression
      interrupts: false
      reactive: false
      selector:
        - name: mend a tower
          note: The bolder it is, the longer it lets a tower burn.
          if: weakest.tower_health < 1 - opinion.aggression / 3
          sequence:
            - {propose: repair_tower, at: weakest.tower}
            - claim
            - perform
        - name: build forward
          cooldown: 60
          sequence:
            - {consult_opinion: aggression, is: action}
            - subtree: may_spend
            - {propose: build_tower, at: sites.forward_tower}
            - subtree: carry_out
        - name: wall up
          cooldown: 30
          sequence:
            - {consult_opinion: aggression, is: stealth}
            - subtree: may_spend
            - {ask_learned_classifier: habits, among: [build_wall, build_trench]}
            - selector:
                - name: where it keeps them under fire for longer
                  pick_location: places
                  near: sites.wall
                  within: 0
                - name: where you would
                  sequence: [{pick_location: places}, {subtree: off_their_way}]
            - subtree: carry_out
        - name: mend a wall
          cooldown: 15
          sequence:
            - {consult_opinion: aggression, is: stealth}
            - {propose: repair_wall, at: weakest.wall}
            - claim
            - perform

    - name: tactics
      interrupts: false
      subtree: work_at
      with:
        side: landmarks.player_side if leans(tactics, together) else landmarks.far_side

    - name: accuracy
      note: The upgrade that you would choose, on the tower that will make most of it.
      interrupts: false
      cooldown: 20 / opinion.accuracy
      sequence:
        - {consult_opinion: accuracy, chance: true}
        - subtree: may_spend
          note: It doesn't wait for the reserve, so a sharp companion upgrades before others build.
          with: {needs: price.speciality}
        - ask_learned_classifier: habits
          among: [damage_upgrade, range_upgrade, slow_upgrade, aoe_upgrade,
                  upgrade_ability, upgrade_fire_rate]
        - pick_location: places
          near: sites.speciality if known(sites.speciality) else sites.ability
          within: 0
        - subtree: carry_out

    - name: default
      reactive: false
      selector:
        - name: add a tower
          note: Near one of yours if it can, but where the enemies pass most.
          sequence:
            - subtree: may_spend
            - propose: build_tower
            - {pick_location: places, near: sites.tower, within: 2}
            - subtree: off_their_way
            - subtree: carry_out
        - name: earn
          if: quarry_free
          do: mine
        - wait: 1

subtrees:
  may_spend:
    params:
      needs: max(reserve, price.upgrade)
    tree:
      sequence:
        - name: enough gold
          check: gold >= needs
        - name: my move
          note: A leader starts work when it likes. A follower waits until you have made a move.
          check: leans(leader, lead) or player.idle_for < 3 or player.gone

  work_at:
    params:
      side: landmarks.town
    tree:
      reactive: false
      selector:
        - name: build on my side
          note: What you would build, beside you or on the far side.
          cooldown: 45
          sequence:
            - subtree: may_spend
            - {ask_learned_classifier: habits, among: [build_tower, build_wall, build_trench]}
            - pick_location: places
              near: side + place(random(-2, 2), random(-2, 2))
              within: 1.5
            - subtree: off_their_way
            - subtree: carry_out
        - name: go to my side
          if: distance(me.place, side) > 5 and not quarry_free and not player.gone
          cooldown: 60
          do: move
          at: side

  off_their_way:
    tree:
      note: A building on the enemies' way would send them round, perhaps past no towers at all.
      check: plan.place not in main_way
