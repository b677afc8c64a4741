description: Lesson 1. A selector runs the first of its children that does not fail.

tree:
  selector:
    - name: hurry
      if: time >= 2
      say: No time to lose!
    - name: dawdle
      wait: 5
