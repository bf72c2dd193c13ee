import type { PreviewSection } from './diagram';

/** Prints all that placement and rollouts depend on, and no Secret. */
export const DUMP_COMMAND = 'kubectl get nodes,ns,ds,deploy,rs,pods,sa,priorityclasses -A -o yaml > cluster.yaml';

/** What became of a dump. */
export interface ImportReport {
  summary: string;
  /** Where the lab's counts are not the dump's. */
  differences: PreviewSection[];
  sections: PreviewSection[];
}
