game: towers
description: Carries on what you begin, buys what you would, and sees to what you leave undone.

include: [towers/opinions, towers/orders, towers/craft]
start_with: towers/habits

variables:
  independence: 0.3   # The share of its purchases that are its own idea. 0 is only your way.
  reserve: 0          # The gold that it always leaves you.
  fair_share: 42%     # While you have had less than this share of the spending,
  catch_up: 120       # it leaves you this much.
  most_saved: 600     # What you mine is yours, up to this much.
  plenty: 300         # With so much to spare, it buys whatever it can.
  sure: 50%           # The chance that you want a piece, before it carries on your pattern.
  hopeful: 12%        # The same, if it is buying a wall anyway,
  last_guess: 2%      # and if you are gone.
  heal_below: 60%     # Of its health. It goes sooner if you are cautious, and later if reckless.
  mend_below: 80%     # Of a building's health. With enemies near, it mends only what is falling.
  decoy_wave: 12      # From this wave on, it sets walls for fire spirits to blow up on.

learners:
  habits: {classifier: auto, never: [delete_tower], retrain_every: 20}
  combos: {ngram: 2}

define:
  owed: catch_up if player.spending < fair_share else 0
  spare: gold if player.gone else gold - max(reserve, owed, min(player.savings, most_saved))
  flush: spare >= price.tower
  rich: spare >= plenty
  can_lay: flush or spare >= price.wall and (player.gone or not short_of(wave + few))
  may_lead: independence > 0 and (leans(leader, lead) or total.player_jobs > 0 or player.gone)
  towers_wanted: enough_towers / opinion.accuracy  # A sharp one turns to upgrades sooner.
  my_turn: shared.own < independence or independence == 1
  decoys_due: may_lead and wave >= decoy_wave and not rich
  my_idea(cost): spare >= cost and may_lead and (my_turn or rich)

tree:  # The player sees the name that is nearest to what is running.
  selector:
    - name: self-preservation
      selector:
        - {name: knocked out, if: me.down, wait: 1}
        - name: badly hurt
          sequence: [check: me.health < 1, {consult_opinion: self_preservation, above: me.health / heal_below}, do: heal]

    - {name: orders, subtree: obey}

    - name: leader  # Follows your lead. From here down, nothing interrupts a job.
      interrupts: false
      reactive: false
      selector:
        - {name: looking at your work, wait: 1.5s, cooldown: 3600s}
        - name: as you do next
          sequence: [{ngram_shortcut: combos, among: [repair_tower, repair_wall]}, claim, perform]
        - {name: your pattern, if: can_lay, subtree: carry_on, with: {chance: sure}}
        - {name: your plan, if: player.gone, subtree: carry_on, with: {chance: last_guess}}
        - {name: as you would, if: flush and not my_turn, subtree: your_way}

    - name: aggression  # Meets the attack. `mend` repairs the weakest tower, or else wall.
      interrupts: false
      sequence: [{name: before it falls, subtree: mend, with: {below: 0 if rich else mend_below}}]

    - name: tactics  # Shapes the ground. Its own towers are few: most come from `your_way`.
      interrupts: false
      reactive: false
      selector:
        - {name: to bunch them up, if: my_idea(price.trench), subtree: fence}
        - {name: to draw fire spirits, if: decoys_due and spare >= price.wall, subtree: decoy}
        - if: my_idea(price.tower) and short_of(towers_wanted) and not reaches(sites.speciality)
          sequence:
            - propose: build_tower
            - {pick_location: spots, where: good_site(it), score: site_worth(it) + apart(it)}
            - {name: to cover their way, subtree: buy}

    - name: accuracy
      interrupts: false
      reactive: false
      selector:
        - {name: to make it count, if: my_idea(price.speciality), subtree: specialise}
        - {name: to hit harder, if: my_idea(price.upgrade) and flush, subtree: improve}

    - name: default
      reactive: false
      selector:
        - {name: as you would, if: rich and independence < 1, subtree: your_way}
        - subtree: stand_by

background:
  - sequence: [{on_event: corrected, if: event.who == me.name}, {say: Sorry. Not there again.}]

subtrees:
  carry_on:
    params: {chance: sure}
    tree:
      sequence:
        - {ask_learned_classifier: habits, among: [build_tower, build_wall, build_trench]}
        - {pick_location: spots, score: it.wanted + it.likeness,
           where: "(obstacle or flush) and it.wanted >= chance and continues(it, chance)"}
        - {say: I see where this is going., if: plan.wanted >= certain, every: 90s, result: success}
        - subtree: buy

  your_way:
    tree:
      sequence:
        - selector:
            - ask_learned_classifier: habits
              except: [repair_tower, repair_wall, repair_trench, mine, heal, move, wait]
            - {note: With no habits it is their turn, set: {shared.own: 0}, result: failure}
        - pick_location: spots
          where: (in_proportion or rich) and sensible(it, hopeful)
          score: taste * it.likeness + worth(it)
        - subtree: buy

  stand_by:
    tree:
      reactive: false
      selector:
        - {name: for us all, if: quarry_free, do: mine}  # This pays for what it buys.
        - {name: in a lull, if: me.health < 1, do: heal}
        - {name: no gold to spare, if: not flush, until: flush, wait: 1}
        - {name: nothing to add, wait: 1}
