tests:
  - name: three take turns at small talk
    companions: 3
    steps:
      - expect: {companion: Ada, says: .}
      - {never: {companion: Bo, says: .}, for: 29s}
      - {expect: {companion: Bo, says: .}, within: 2s}
      - {expect: {companion: Cy, says: .}, within: 31s}
  - name: a cry cuts it off
    companions: 3
    steps:
      - expect: {companion: Ada, says: .}
      - {event: hurt, with: {who: Cy}}
      - expect: {companion: Cy, says: '!'}
      - {never: {says: .}, for: 5s}
