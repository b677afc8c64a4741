game: towers
subtrees:
  pause: {params: {s: 1}, tree: {sequence: [wait: s, {say: "é 😀, ok", for: s}]}}
tree:
  selector: [
    # note 1
    {name: first, sequence: [claim, wait: 1, {do: mine},]},  # note 2
    subtree: pause,
    {selector: [ {wait: 2} , perform ], interrupts: false},
    {parallel: [wait: 3,   # note 3
                wait: 4]}  # note 4
  ]
background: [{wait: 9}]
