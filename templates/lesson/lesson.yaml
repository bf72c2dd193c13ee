title: My first lesson
summary: Deploy a log agent, and then get it onto every node.
minutes: 5
teaches:
  - One Pod for each node
  - Tolerations
setup:
  - kubectl create namespace logging
