/** Steps, counted from 1, where the lab is known to differ from a recording. docs/fidelity.md explains each. */
export const KNOWN_DIFFERENCES: Record<string, number[]> = {
  'own/asking-kubectl': [14, 39],
  'own/beside-deployments': [31],
  'own/config-and-volumes': [12, 19, 23],
  'own/debugging-agents': [19],
  'own/node-edits': [36],
  'own/on-call-afternoon': [11],
  'own/quotas-and-limits': [13],
  'own/reaching-an-agent': [32],
  'own/static-and-node-loss': [4, 5, 6, 7, 9, 23],
};
