title: Ask about your own cluster
summary: Import what kubectl printed of a cloud cluster, find the pool that its log agent misses, and try the fix before you ship it.
minutes: 10
order: 6
teaches:
  - Importing a cluster
  - Coverage by pool
  - A forecast before a rollout
directory: own-cluster
