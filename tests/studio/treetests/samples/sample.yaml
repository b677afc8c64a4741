game: towers
variables: {limit: 0}
opinions:
  nerve:
    poles: [timid, bold]
    observe: [{event: hurt, change: -0.1, if: event.enemy == archer}]
tree:
  selector:
    - name: recover
      if: me.health < limit
      sequence: [{say: Ouch!}, {do: heal}]
    - sequence: [{propose: mine, at: me.place}, ask_player, perform]
