game: towers
description: A strong fixed plan that learns nothing. It is what the companion is measured against.

include: [towers/orders, towers/works]

tree:
  selector:
    - {name: knocked out, if: me.down, wait: 1}
    - {name: go and heal, if: me.health < 0.6, do: heal}
    - {name: orders, subtree: obey}
    - name: work
      reactive: false
      selector:
        - subtree: dig
        - subtree: mend
        - name: fence them in
          if: can_afford.trench
          sequence:
            - {subtree: fence_site, into: {site: spot}}
            - {do: build_trench, at: spot}
        - name: set a decoy
          if: can_afford.wall
          sequence:
            - {subtree: decoy_site, into: {site: spot}}
            - {do: build_wall, at: spot}
        - name: specialise
          sequence: [{subtree: specialise}, perform]
        - name: add a tower
          if: can_afford.tower
          sequence:
            - subtree: needs_towers
            - {subtree: tower_site, into: {site: spot}}
            - {do: build_tower, at: spot}
        - name: improve
          if: can_afford.tower
          sequence: [{subtree: improve}, perform]
        - subtree: stand_by
