game: towers  # `pardner list towers` explains its facts, such as `lives` and `player.gone`.
description: Carries on what you begin, buys what you would, and sees to what you leave undone.
include: [towers/opinions, towers/orders, towers/craft]
start_with: towers/habits
asks_per_tick: 2  # So that no tick is slow.

variables:
  independence: 0.2   # The share of its purchases that are its own idea. 0 is only your way.
  reserve: 0          # The gold that it always leaves you.
  fair_share: 45%     # While you have had less than this share of the spending,
  catch_up: 200       # it leaves you this much.
  most_saved: 600     # It leaves you the gold that you dig, up to this much, until it is alarmed.
  plenty: 300         # With so much to spare, it buys whatever it can.
  sure: 50%           # The chance that you want a piece, before it carries on your pattern.
  pause: 10           # Once you have built nothing for so many seconds, it goes on when less sure.
  heal_below: 60%     # Of its health. It goes sooner if you are cautious, and later if reckless.
  mend_below: 80%     # Of a building's health.
  falling: 40%        # It mends a tower as weak as this even with enemies near.

learners:
  habits: {classifier: auto, never: [delete_tower], retrain_every: 20}
  combos: {ngram: 2}

define:
  owed: catch_up if player.spending < fair_share else 0
  saved: 0 if alarmed else min(player.savings, most_saved)
  spare: gold if player.gone else gold - max(reserve, owed, saved)
  can_buy: spare >= price.tower
  rich: spare >= plenty
  can_lay: can_buy or spare >= price.wall and (defended or player.gone)  # It saves for towers first.
  may_lead: independence > 0 and (leans(leader, lead) or total.player_jobs > 0 or player.gone)
  my_turn: own_ideas < independence * (len(shared.sources) + 1)
  my_idea(cost): spare >= cost and may_lead and (my_turn or rich or alarmed)
  towers_wanted: min(enough_towers, enough_towers / opinion.accuracy)  # A sharp one upgrades sooner.
  at_the_quarry: quarry_free and me.last_action == mine  # Taking turns would waste the walk.
  likely(p): worth_a_guess(p) if player.gone or player.idle_for > pause else p.wanted >= sure
  noticed: plan.wanted >= certain and plan.likeness >= certain and not player.gone
  worn(p): tile(p).health < mend_below and safe(p)

tree:  # The player sees the name that is nearest to what is running.
  selector:
    - name: self-preservation
      selector:
        - {name: knocked out, if: me.down, wait: 1}
        - name: badly hurt
          sequence: [check: me.health < 1, {consult_opinion: self_preservation, above: me.health / heal_below}, do: heal]

    - {name: orders, subtree: obey}

    - name: leader  # Follows your lead.
      interrupts: false  # It waits for a lower branch to finish its job,
      reactive: false    # and its own children wait for each other.
      selector:
        - {name: looking at your work, wait: 1.5s, cooldown: forever}
        - name: as you do next
          sequence: [{ngram_shortcut: combos, among: [repair_tower, repair_wall]}, claim, perform]
        - {name: so that you can build, if: at_the_quarry and companions > 1 and not rich, do: mine}
        - {name: your pattern, if: can_lay and not alarmed, subtree: carry_on}
        - {name: as you would, if: can_buy and not my_turn, subtree: your_way}

    - name: aggression  # Keeps the guns firing: mends the towers under attack.
      interrupts: false
      if: weakest.tower_health < falling or worn(weakest.tower) and not rich
      sequence: [{propose: repair_tower, at: weakest.tower}, claim, {name: before it falls, perform: }]

    - name: tactics  # Shapes the ground: a fence, towers of its own, and sound walls.
      interrupts: false
      reactive: false
      selector:
        - {name: to bunch them up, if: may_lead and spare >= price.wall, subtree: fence}  # Of trenches.
        - {name: to cover their way, if: my_idea(price.tower) and useful_towers < towers_wanted, subtree: add_tower}
        - {name: to hold the line, if: worn(weakest.wall) and not (quarry_free or rich), do: repair_wall}

    - name: accuracy  # Upgrades the towers.
      interrupts: false
      reactive: false
      selector:
        - {name: to make it count, if: my_idea(price.speciality), subtree: specialise}
        - {name: to hit harder, if: my_idea(price.upgrade) and can_buy, subtree: improve}

    - name: default
      reactive: false
      selector:
        - {name: as you would, if: rich and independence < 1, subtree: your_way}
        - subtree: stand_by

background:
  - sequence: [{on_event: corrected, if: event.who == me.name}, {say: Sorry. Not there again.}]

subtrees:
  carry_on:
    tree:
      sequence:
        - {ask_learned_classifier: habits, among: [build_tower, build_wall, build_trench]}
        - pick_location: spots
          where: (in_step if obstacle else can_buy) and likely(it) and fits(it)
          score: it.wanted + hunch * it.likeness
        - check: safe(plan.place)  # If not, it waits. The next best piece would be a worse guess.
        - {say: I see where this is going., if: noticed, every: 90s, result: success}
        - subtree: buy

  your_way:
    tree:
      sequence:
        - selector:
            - {ask_learned_classifier: habits, except: [repair_tower, repair_wall, repair_trench, mine, heal, move, wait]}
            - {note: With no habits to go by it is their turn, set: {shared.sources: "[]"}, result: failure}
        - pick_location: spots
          where: good_piece(it) if obstacle else good_gun(it)
          score: taste * it.likeness + site_worth(it)
        - subtree: buy

  stand_by:
    tree:
      reactive: false
      selector:
        - {name: for us all, if: quarry_free, do: mine}  # This pays for what it buys.
        - {name: in a lull, if: me.health < 1, do: heal}
        - {name: leaving you your gold, if: can_afford.tower and not can_buy, wait: 1}
        - {name: nothing to add, wait: 1}
