title: Playground
summary: A cluster with three nodes, a terminal and an editor. There are no steps to follow.
minutes: 0
order: 100
