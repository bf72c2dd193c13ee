title: Playground
summary: The three-node cluster, a terminal and an editor, with no lesson.
minutes: 0
order: 100
