/** `0/3 nodes are available: 1 Insufficient cpu, 2 node(s) ….` Nodes beyond those in `reasons` have `otherwise`. */
export function summarize(total: number, reasons: string[][], otherwise: string): string {
  const counts = new Map<string, number>();
  for (const reason of reasons.flat()) counts.set(reason, (counts.get(reason) ?? 0) + 1);
  if (total > reasons.length) counts.set(otherwise, total - reasons.length);
  const parts = [...counts].map(([reason, count]) => `${count} ${reason}`).sort();
  return `0/${total} nodes are available: ${parts.join(', ')}.`;
}
