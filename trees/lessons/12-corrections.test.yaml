tree: 12-corrections.yaml
facts: {me.place: [5, 5]}
tests:
  - name: silence is not trust
    steps:
      - {expect: {does: build_wall}, within: 6s}
      - {expect: {asks: build_wall}, within: 2s}
  - name: it asks again after one correction, and stops after two
    steps:
      - expect: {asks: build_wall}
      - answer: yes
      - expect: {does: build_wall}
      - correct: Ada
      - {expect: {asks: build_wall}, within: 1s}
      - answer: not now
      - {never: {asks: build_wall}, for: 30s}
