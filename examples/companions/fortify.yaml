game: towers
description: Wants three towers, and mines for them. If it can't, it sells a wall.

variables: {wall: {type: place}}

tree:
  goal: total.towers >= 3
  pursue:
    - {do: mine, needs: quarry_free, gives: {gold: gold + 40}, cost: 6}
    - name: sell a wall
      needs: total.walls > 0
      gives: {gold: gold + price.wall / 2, total.walls: total.walls - 1}
      cost: 10
      sequence:
        - {find: wall, among: legal(delete_tower), where: tile(it).building == 'wall'}
        - {do: delete_tower, at: wall}
    - do: build_tower
      needs: gold >= price.tower
      gives: {gold: gold - price.tower, total.towers: total.towers + 1}
      cost: 4
