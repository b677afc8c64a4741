game: turret
description: Five turrets, one after another, each tougher than the last.

rounds:
  - {strength: 0.7, damage: 0.8, seconds: 75}
  - {strength: 0.85, damage: 0.9, seconds: 75}
  - {strength: 1, damage: 1, seconds: 75}
  - {strength: 1.15, damage: 1.1, seconds: 75}
  - {strength: 1.3, damage: 1.2, seconds: 75}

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
