game: kitchen
description: Uses what is in its hands, and then fetches what its partner won't.

learners: {habits: {classifier: auto}}

define:
  free: me.holds == nothing
  their_onions: 1 if other.holds == onion or player_next(habits, fetch_onion) > 0.5 else 0
  their_dishes: 1 if other.holds == dish else 0
  they_serve: other.holds in [dish, soup] or player_next(habits, fetch_dish) > 0.5
  spare_onion: me.holds == onion and room == 0 and not they_serve
  spare_dish: me.holds == dish and soups == 0 and other.holds == dish

tree:
  selector:
    - {do: serve, while: me.holds == soup}
    - {do: take_soup, while: me.holds == dish and soups > 0}
    - {do: add_onion, while: me.holds == onion and room > 0}
    - {do: light, while: free}
    - {do: put_down, while: spare_onion or spare_dish}
    - {do: fetch_onion, while: free and room > their_onions}
    - name: a soup needs a dish, unless they will see to it
      while: free and soups > their_dishes
      sequence:
        - ask_learned_classifier: habits
          role: complement
          among: [fetch_dish, fetch_onion]
        - perform
    - {name: be ready for the next soup, do: fetch_onion, while: free}
    - wait: 1
