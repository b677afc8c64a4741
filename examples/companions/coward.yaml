game: towers
description: A coward who hides from every wave, until enough enemies have fallen. Then he mends towers.
# pardner play coward.yaml --level yard.yaml

opinions:
  courage:
    poles: [timid, brave]
    start: 0.4
    per: me.name   # each coward has his own
    observe:
      - {event: enemy_killed, change: 0.1, note: an enemy fell}
      - {event: hurt, if: event.who == me.name, change: -0.05, note: that hurt}

tree:
  selector:
    - name: hide
      while: leans(courage, timid) and total.enemies > 0
      sequence:
        - say: Eek!
        - {do: move, at: landmarks.spring}
        - {wait: 1, repeat: forever}
    - name: find my nerve
      if: leans(courage, brave)
      cooldown: forever
      say: I am not afraid any more!
    - name: hold the line
      interrupts: false
      if: leans(courage, brave) and known(weakest.tower)
      do: repair_tower
      at: weakest.tower
    - name: earn
      do: mine
    - wait: 1
