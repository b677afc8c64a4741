game: turret
description: Start here. Learn the controls, tell your companion how to play, and see it do so.

rounds:
  - {strength: 1.2, damage: 0.5}

script:
  - say: Walk to the gold tile with W, A, S and D, or the arrow keys.
    reach: [6, 20]
  - say: Hold the right mouse button, or Shift, to crouch. Beside sandbags, crouching hides you and stops bullets.
    do: duck
    seconds: 2
  - say: Point at a tile and press E to plant a flag. Your companion will go there.
    do: mark
    seconds: 3
  - say: Aim with the mouse, and hold the left button to fire. Shoot the turret.
    do: fire
    seconds: 2
  - say: The turret is awake! Crouch when its red beam finds you. Your health comes back after four seconds without a hit.
    alarm: true
    do: duck
    seconds: 5
  - say: Its blue shield stops most of your shots. Stay down until it turns to your companion, then fire.
    do: fire
    seconds: 5

  - ask: leader
    restart: true
    say:
      follow: Your companion waits for your move. Walk to the gold tile, and it will follow.
      lead: Your companion goes ahead, and its flag suggests a place for you. Watch it go, then walk to the gold tile.
    reach: [11, 18]
    seconds: 3

  - ask: aggression
    restart: true
    say:
      stealth: Walk to the gold tile. Your companion creeps in, and in a fight it will duck behind the sandbags.
      action: Walk to the gold tile. Your companion runs in, and in a fight it will stay up and dodge.
    reach: [11, 15]
    seconds: 4

  - ask: tactics
    restart: true
    say:
      together: Walk to the gold tile. Your companion will take the nearest cover from which it can shoot past the shield.
      flank: Walk to the gold tile. Your companion will take the far side of the turret.
    reach: [7, 11]
    seconds: 5

  - ask: self_preservation
    alarm: true
    wound: 0.5
    say:
      cautious: Crouch and watch. Your companion is down to half health, so it keeps to cover until it has healed.
      reckless: Crouch and watch. Your companion is down to half health, and fights on until it is worse hurt.
    seconds: 8

  - ask: accuracy
    alarm: true
    say:
      modest: Crouch and watch. The further its Accuracy gauge is toward modest, the more your companion leaves to you.
      sharp: Crouch and watch. The further its Accuracy gauge is toward sharp, the more your companion takes on.
    seconds: 8

  - ask: the rest
    say: See what your companion makes of that.
    seconds: 6

  - say: Now wreck the turret together. In the other levels nobody asks, and the way you play moves the gauges at the right.
    restart: true
    win: true

map: |
  wwwwwwwwwwwwwwwwwwwwwww
  wwfffffffffffffffffffww
  wfffffffffffffffffffffw
  wffwwcccwwfffwwcccwwffw
  wffwfffffffffffffffwffw
  wffcfffffffffffffffcffw
  wffcfffffffffffffffcffw
  wffcfffffffffffffffcffw
  wffwffffffcccffffffwffw
  wffwfffffffffffffffwffw
  wfffffffcfffffcfffffffw
  wfffffffcfftffcfffffffw
  wfffffffcfffffcfffffffw
  wffwfffffffffffffffwffw
  wffwffffffcccffffffwffw
  wffcfffffffffffffffcffw
  wffcfffffffffffffffcffw
  wffcfffffffffffffffcffw
  wffwfffffffffffffffwffw
  wffwwcccwwfffwwcccwwffw
  wfffffffffffffffffffffw
  wfpfffffffffffffffffffw
  wwfffffffffffffffffffww
  wwwwwwwwwwwwwwwwwwwwwww
