game: tower
facts:
  me: {place: place}
  bat: {place: place, speed: number}
  costly: number
tile: {height: number}
sight: true
walking: true
actions:
  climb: {place: true}
  chase: {place: true}
