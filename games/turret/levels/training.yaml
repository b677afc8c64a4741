game: turret
description: Start here. Learn the controls, tell your companion how to play, and see it do so.

rounds:
  - {strength: 1.2, damage: 0.5}

script:
  - say: Walk to the gold tile with W, A, S and D, or the arrow keys.
    reach: [6, 20]
  - say: Hold the right mouse button, or Shift, to crouch. By sandbags, that hides and shields you.
    do: duck
    seconds: 2
  - say: Point at a tile and press E to plant a flag. Your companion will go there.
    do: mark
    seconds: 3
  - say: Aim with the mouse, and hold the left button to fire. Shoot the turret.
    do: fire
    seconds: 2
  - say: It's awake! Crouch when its red beam finds you. Health returns after four seconds unhit.
    alarm: true
    do: duck
    seconds: 5

  - ask: leader
    restart: true
    say:
      follow: Your companion waits for your move. Walk to the gold tile, and it will follow.
      lead: Your companion goes ahead, and plants a flag where it wants you. Watch, then walk to the gold tile.
    reach: [11, 19]
    seconds: 3

  - ask: aggression
    restart: true
    say:
      lead stealth: It creeps in from cover to cover, and leaves the first shot to you. Join it.
      lead action: It runs in, opens fire and circles the turret. Join it at the gold tile.
      follow stealth: Go to the gold tile. Your companion will creep after you, keeping low.
      follow action: Go to the gold tile. Your companion will run after you, upright.
    reach: [11, 15]
    seconds: 4

  - ask: tactics
    restart: true
    say:
      lead together: It plants your flag next to its own spot. Watch, then go to the gold tile.
      lead flank: It plants your flag across the turret from itself. Watch, then go to the gold tile.
      follow together: Go to the gold tile. Your companion will stay at your side.
      follow flank: Go to the gold tile. Your companion will take the opposite side.
    reach: [7, 11]
    seconds: 5

  - ask: self_preservation
    alarm: true
    wound: 0.5
    say:
      cautious: Crouch and watch. It is down to half health, so it keeps to cover until it has healed.
      reckless: Crouch and watch. It is down to half health, and fights on until it is worse hurt.
    seconds: 8

  - ask: accuracy
    alarm: true
    say:
      modest: It fires less often and misses more, which leaves the glory to you.
      sharp: It fires more often, and more of its shots hit.
    seconds: 8

  - ask: the rest
    say: See what your companion makes of that.
    seconds: 6

  - say: Now wreck the turret together. In the other levels, how you play moves the gauges too.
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
