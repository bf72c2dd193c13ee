import type { Task } from '../protocol/lesson';
import { inNamespace } from './fault';
import type { Incident } from './incident';
import { paragraph, runnable } from './prose';
import { bySeverity } from './symptoms';

const METHOD =
  'Ask these questions in order, and stop at the first “no”. Does the controller want the Pod (DESIRED)? Was it created (CURRENT)? Does it have a node? Has it started? Is it ready, and up to date?';
const NO_LEAD =
  'Nothing points to one fault just now. A repair can take a minute or two to show, and this hint changes if another fault then appears. If none does, read the task’s message, and go over your own changes.';

/** The method, then where to look, then what to run. The last two are about the worst fault that can be seen. */
export function hintsOf({ baseline, faults }: Incident): Pick<Task, 'hints' | 'leads'> {
  const overview = ['get daemonset,pods -o wide', 'get events'].map((command) => inNamespace(baseline, command));
  return {
    hints: [[paragraph(METHOD)], [paragraph(NO_LEAD)], [runnable(overview)]],
    leads: bySeverity(faults).map(({ sign: { nudge, ...conditions }, evidence }) => ({
      ...conditions,
      hints: [[paragraph(nudge)], [runnable(evidence.map(({ run }) => run))]],
    })),
  };
}
