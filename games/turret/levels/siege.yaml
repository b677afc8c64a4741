game: turret
description: The turret's alarm calls in hounds, troopers and mortars, and no cover stays safe.

rounds:
  - {strength: 0.7, damage: 0.8, seconds: 90, raiders: {hound: 3}}
  - {strength: 0.8, damage: 0.9, seconds: 90, raiders: {hound: 2, trooper: 3}}
  - {strength: 0.9, damage: 1, seconds: 90, raiders: {hound: 2, trooper: 2, mortar: 2}}
  - {strength: 1, damage: 1, seconds: 90, raiders: {hound: 4, trooper: 3, mortar: 2}}

map: |
  wwwwwwwwwwwwwwwwwwwwwww
  wfffffffffwwwfffffffffw
  wfffffffffffffffffffffw
  wffccwffwcccccwffwccffw
  wffcfffffffffffffffcffw
  wffwfffffffffffffffwffw
  wfffffffffffffffffffffw
  wfffffffffffffffffffffw
  wffwffffccfffccffffwffw
  wffcffffcfffffcffffcffw
  wffcfffffffffffffffcffw
  wffcffffffftfffffffcffw
  wffcfffffffffffffffcffw
  wffcffffcfffffcffffcffw
  wffwffffccfffccffffwffw
  wfffffffffffffffffffffw
  wfffffffffffffffffffffw
  wffwfffffffffffffffwffw
  wffcfffffffffffffffcffw
  wffccwffwcccccwffwccffw
  wfffffffffffffffffffffw
  wffffffffffpffffffffffw
  wwwfffffffffffffffffwww
  wwwwwwwwwwwwwwwwwwwwwww
