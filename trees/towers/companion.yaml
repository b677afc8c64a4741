game: towers
description: Finishes what you start, builds where you would, and looks after itself first.

include: [towers/opinions, towers/orders, towers/works]
start_with: towers/habits

variables:
  reserve: 100  # It adds no tower, and improves none, with less gold than this.
  trust: 1      # How often it asks about each kind of purchase, before it just goes ahead.
  alike: 0.3    # The likeness at which a place counts as one that you would choose.

shared:
  agreed: {type: list, of: text}
  unfinished: true   # You may have left a line half built. Nothing else is built meanwhile.
  added: 0           # The pieces that companions have added to your lines.
  no_site_until: 0

events:
  - event: player_finishes
    if: event.action in [build_tower, build_wall, build_trench]
    set: {shared.unfinished: true}
  - {event: player_dies, set: {shared.unfinished: true}}

learners:
  habits: {classifier: auto, never: [delete_tower], retrain_every: 40}
  combos: {ngram: 2}
  spots: {placer: auto, among: [build_tower, build_wall, build_trench]}

tree:
  selector:
    - name: self-preservation
      note: Only this and an order may interrupt a job.
      selector:
        - name: knocked out
          if: me.down
          wait: 1
        - name: go and heal
          if: me.health < 1
          sequence:
            - consult_opinion: self_preservation
              above: 1.7 * me.health
            - do: heal

    - {name: orders, subtree: obey}

    - name: leader
      interrupts: false
      reactive: false
      selector:
        - name: finish the job
          note: What you nearly always do next, such as repairing what you have just built.
          sequence:
            - {ngram_shortcut: combos, among: [repair_tower, repair_wall]}
            - claim
            - perform
        - subtree: dig
        - name: finish your line
          note: While you are at work, the towers in it are left to you.
          subtree: carry_on
          with: {towers_too: player.gone or (player.idle_for > 30 and wave < 8)}

    - name: aggression
      interrupts: false
      reactive: false
      selector:
        - name: mend
          note: The bolder it is, the longer it lets a building burn.
          subtree: mend
          with: {below: 1 - opinion.aggression / 5}
        - name: fence them in
          if: can_afford.trench and not shared.unfinished
          sequence:
            - {subtree: fence_site, into: {site: spot}}
            - {propose: build_trench, at: spot}
            - subtree: buy
        - name: set a decoy
          if: can_afford.wall and not shared.unfinished
          sequence:
            - {subtree: decoy_site, into: {site: spot}}
            - {propose: build_wall, at: spot}
            - subtree: buy

    - name: tactics
      interrupts: false
      note: A tower in a good place gets its speciality before another is added.
      if: >
        gold >= reserve and not shared.unfinished and time >= shared.no_site_until
        and not tile(sites.speciality).cover >= 2
      sequence:
        - subtree: may_spend
        - selector:
            - subtree: tower_among_yours
            - name: where it does most
              sequence:
                - subtree: needs_towers
                  note: The sharper it is, the sooner it turns to upgrades.
                  with: {wanted: enough_towers * (1.15 - opinion.accuracy / 8)}
                - subtree: tower_site
                  with: {caution: 4 - 2 * opinion.aggression, apart: opinion.tactics - 1}
                  into: {site: spot}
                - {propose: build_tower, at: spot}
            - {set: {shared.no_site_until: time + 20}, result: failure}
        - subtree: buy

    - name: accuracy
      interrupts: false
      reactive: false
      selector:
        - name: your favourite speciality
          note: For the first few towers, and then one in six, a modest companion goes by your taste.
          if: can_afford.speciality and tile(sites.speciality).cover >= 2
          sequence:
            - check: total.damage_towers + total.range_towers < max(3, total.towers / 6)
            - {consult_opinion: accuracy, is: modest}
            - ask_learned_classifier: habits
              among: [damage_upgrade, range_upgrade]
            - {pick_location: spots, near: sites.speciality, within: 0}
            - subtree: buy
        - name: specialise
          sequence: [{subtree: specialise}, {subtree: buy}]
        - name: improve
          if: gold >= reserve
          sequence: [{subtree: may_spend}, {subtree: improve}, {subtree: buy}]

    - name: default
      reactive: false
      selector:
        - {name: tidy up, if: not quarry_free, subtree: mend, with: {below: 1}}
        - subtree: stand_by

subtrees:
  may_spend:
    tree:
      name: my move
      note: A leader starts work when it likes. A follower waits until you have made a move.
      check: leans(leader, lead) or player.idle_for < 30 or player.gone

  tower_among_yours:
    tree:
      sequence:
        - selector:
            - subtree: needs_towers
            - name: you build little else
              sequence:
                - {subtree: needs_towers, with: {wanted: 2 * enough_towers}}
                - check: >
                    count(tile(tower).by_player for tower in towers)
                    > 0.8 * count(tile(p).by_player for p in around(me, 40))
                - set: {decoys: 0}
        - propose: build_tower
        - pick_location: spots
          note: Not far forward, where towers are lost, nor where it would turn the enemies away.
          where: >
            tile(it).cover >= (4.5 if total.towers < enough_towers else 3)
            and tile(it).traffic < 0.2 and tile(it).forward < 0.55
            and any(tile(p).by_player for p in around(it, 1.5))
            and it.likeness > alike / 2 and tile(it).detour > -0.05
          score: >
            (0.3 + it.likeness) * min(tile(it).cover, 7) * min(tile(it).cover, 7)
            * count(tile(p).by_player for p in around(it, 2.5))
        - say: I'll build where you would.
          topic: your_place
          every: 90s

  carry_on:
    params: {towers_too: true}
    tree:
      if: shared.unfinished and gold >= (price.tower if towers_too else price.wall)
      at_most: 1
      sequence:
        - selector:
            - note: It adds no more pieces than you have laid.
              if: shared.added <= count(tile(p).by_player for p in around(me, 40))
              random:
                - {subtree: next_piece, with: {piece: build_wall}, weight: 1 + total.walls}
                - {subtree: next_piece, with: {piece: build_trench}, weight: 1}
                - subtree: next_piece
                  with: {piece: build_tower}
                  weight: 1 + total.towers if towers_too else 0
            - {set: {shared.unfinished: false}, result: failure}
        - subtree: agree
        - say: I'll finish your {'row of towers' if plan.action == build_tower else 'wall'}.
          topic: your_line
          every: 40s
        - perform
        - set: {shared.added: shared.added + 1}

  next_piece:
    params: {piece: build_wall}
    tree:
      sequence:
        - propose: piece
        - pick_location: spots
          note: >
            A gap that most enemies use is a gateway, and stays open. Late on, far is too risky. The
            piece must be in line with three of yours, a third of them of its sort, and while you
            are here it must be near one and not lead the enemies away from the guns.
          where: >
            it.likeness > alike and (wave < 12 or walk(me, it) < 15)
            and (tile(it).traffic < 0.6 or count(tile(p).building for p in around(it, 1)) < 2)
            and (player.gone or not tile(it).detour < 0)
            and any(
              3 <= count(tile(p).by_player for p in line(it - way, it + way))
                <= 3 * count(
                  tile(p).by_player and (tile(p).building == tower) == (piece == build_tower)
                  for p in line(it - way, it + way))
              and (player.gone or any(tile(p).by_player for p in line(it - way / 8, it + way / 8)))
              for way in [place(24, 0), place(0, 24), place(24, 24), place(24, -24)])
        - check: plan.pattern in [line, pattern, gap]

  buy:
    tree:
      sequence: [{subtree: agree}, perform]

  agree:
    tree:
      sequence:
        - claim
        - selector:
            - name: trusted
              check: count(action == plan.action for action in shared.agreed) >= trust
            - sequence:
                - ask_player
                - set: {shared.agreed: "shared.agreed + [plan.action]"}
