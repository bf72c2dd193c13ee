// The forecast in one sentence.

import { plural } from '../base/plural';
import type { Naming } from '../protocol/node-names';
import type { DaemonSetForecast, Forecast, ObjectResult, Problem } from './types';
import { duration, harmTo, keyOfForecast, list, podPhrases } from './words';
import { workloadKey } from './workloads';

interface Setting {
  naming: Naming;
  /** The DaemonSet on show, which need not be named. */
  shown?: string;
}

export const worstOf = ({ problems }: DaemonSetForecast): Problem | undefined =>
  problems.toSorted((a, b) => b.lose - a.lose)[0];

/** Objects are named only as far as the picture does not show them. */
function objectPhrases({ objects, daemonSets }: Forecast, shown: string | undefined): string[] {
  const nameOf = (object: ObjectResult): string =>
    object.kind === 'DaemonSet' ? `${object.namespace}/${object.name}` : `${object.kind} ${object.name}`;
  const phrase = (verb: string, wanted: ObjectResult['result']): string[] => {
    const names = objects.filter(({ result }) => result === wanted).map(nameOf);
    if (names.length === 0 || (wanted === 'configured' && names.join() === shown)) return [];
    if (names.length === 1) return [`${verb} ${names[0]}`];
    const others = plural(names.length - 1, 'other object');
    return [`${verb} ${shown && names.includes(shown) ? `${shown} with ${others}` : plural(names.length, 'object')}`];
  };
  const reverting = daemonSets.some(({ reverts }) => reverts) ? ['take back what was changed outside the file'] : [];
  return [...phrase('create', 'created'), ...phrase('change', 'configured'), ...reverting];
}

/** What Apply would cost the workloads that the file is not about, or leave unready of those that it is. */
export function harmOf({ workloads, objects }: Forecast): string | undefined {
  const inFile = objects.filter(({ result }) => result !== 'unchanged').map(workloadKey);
  const harms = workloads.flatMap((workload) => {
    const { kind, name, podsDeleted, pods, ready, readyIfLeftAlone } = workload;
    if (inFile.includes(workloadKey(workload)))
      return ready < pods ? `${kind} ${name} would have ${ready} of ${plural(pods, 'Pod')} ready` : [];
    if (ready < readyIfLeftAlone) return `${kind} ${name} would lose ${plural(readyIfLeftAlone - ready, 'ready Pod')}`;
    return podsDeleted > 0 ? `${kind} ${name} would have ${plural(podsDeleted, 'Pod')} replaced` : [];
  });
  return harms.length > 1 ? `${harms.length} other workloads would be disturbed` : harms[0];
}

export function summaryOf(forecast: Forecast, setting: Setting): string {
  const { daemonSets, objects, workloads, refusal, settled } = forecast;
  if (refusal !== undefined) {
    const partly = objects.some(({ result }) => result === 'created' || result === 'configured');
    return `Apply would be refused${partly ? ' in part' : ''}: ${refusal}`;
  }
  const stalled = daemonSets.find(({ outcome }) => outcome === 'stalls');
  const cause = stalled && worstOf(stalled);
  if (cause) {
    const named = daemonSets.length > 1 || (setting.shown ?? keyOfForecast(stalled)) !== keyOfForecast(stalled);
    const harm = cause.count > 0 ? `${harmTo(cause, setting.naming, 1)} and ` : '';
    return `Apply would ${harm}stall the rollout${named ? ` of ${stalled.name}` : ''}: ${cause.reason}.`;
  }

  const moving = daemonSets.filter(({ outcome }) => outcome !== 'unchanged');
  const [named, pods] = [objectPhrases(forecast, setting.shown), podPhrases(moving)];
  if (moving.length + named.length === 0) return 'Apply would change nothing.';
  const seconds = Math.max(0, ...moving.map((each) => each.seconds));
  const waits = moving.some(({ outcome }) => outcome === 'waits');
  const time = pods.length === 0 || waits ? '' : ` in ${settled ? 'about' : 'more than'} ${duration(seconds)}`;
  const idle = pods.length === 0 && workloads.length === 0 && (moving.length > 0 || named.length === 0);
  const [problem] = moving.flatMap((each) => worstOf(each) ?? []);
  const catchIs = problem ? `${harmTo(problem, setting.naming, 1)}: ${problem.reason}` : harmOf(forecast);
  const deeds = [...named, ...pods, ...(idle ? ['not touch any Pod'] : [])];
  return `Apply would ${list(deeds.length > 0 ? deeds : ['change the DaemonSet'])}${time}${catchIs ? `, but ${catchIs}` : ''}.`;
}
