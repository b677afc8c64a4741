game: towers  # Two pools of lines, shared by all the companions.
tree: {do: mine}
background:
  - say: [Quiet today., Gold won't dig itself., I like it here.]
    topic: small_talk
    every: 30s
  - sequence:
      - {on_event: hurt, if: event.who == me.name, within: 1s}
      - {say: [Ouch!, That stung!, Help!], priority: 1, topic: pain, every: 5s}
