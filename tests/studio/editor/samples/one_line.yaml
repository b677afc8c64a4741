{"game": "towers", "tree": {"selector": [{"wait": 1}, {"sequence": [{"do": "mine"}, "claim"]}]}}
