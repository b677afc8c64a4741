facts: {me.holds: nothing, me.place: [1, 1], other.holds: nothing, room: 0, soups: 1}

tests:
  - name: fetches the dish for a partner who keeps to onions
    steps:
      - impossible: [light]
      - {player_does: [fetch_onion, add_onion], times: 6}
      - {expect: {does: fetch_dish}, within: 2s}

  - name: leaves the dish to a partner who keeps to dishes
    steps:
      - impossible: [light]
      - {player_does: [fetch_dish, take_soup, serve], times: 4}
      - {always: {does: fetch_onion}, for: 0.6s}
      - {never: {does: fetch_dish}, for: 5s}
