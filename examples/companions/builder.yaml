game: towers
description: A builder who starts nothing. When you put up a building, she brings it to full strength.
# pardner play builder.yaml --level yard.yaml

variables:
  site: {type: place}   # your latest building, until she goes to it
  built: build_wall

events:
  - event: player_finishes
    if: event.action in [build_tower, build_wall, build_trench]
    set: {site: event.place, built: event.action}

tree:
  selector:
    - name: finish yours
      if: known(site)
      sequence:
        - selector:
            - {if: built == build_tower, propose: repair_tower, at: site}
            - {if: built == build_wall, propose: repair_wall, at: site}
            - {propose: repair_trench, at: site}
        - set: {site: none}
        - claim
        - say: I'll finish that.
        - perform
    - name: stand by
      wait: 1
