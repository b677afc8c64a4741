description: Is Turret's companion as useful as the script, and what do its learning and opinions add?

levels: [yard, siege]
players: [steady, sneak, rush, novice, ace]
seeds: {from: 1000, to: 1019}

trees:
  - turret/script
  - turret/companion
  - {name: without learning, tree: turret/companion, without: [learning]}
  - {name: without opinions, tree: turret/companion, without: [opinions]}
