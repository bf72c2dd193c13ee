import { isUnderWay } from '../cluster/activity';
import { findResource } from '../cluster/api/resources';
import type { Cluster } from '../cluster/cluster';
import type { KubeObject } from '../cluster/types';
import { evaluateJsonPath } from '../kubectl/printers/jsonpath';
import type { MonitoringState } from '../protocol/monitoring';
import type { CheckData } from '../protocol/lesson';
import { resolvePath } from '../sh/files';
import { spellingsOf } from '../workstation/short-name';
import { afterFailure } from './check-after';
import { daemonSetFailure } from './check-daemon-set';
import type { AlertCheck, Check, CommandCheck, FileCheck, ObjectCheck } from './check-schema';
import { showedFailure } from './check-showed';
import type { Failure } from './failure';
import type { Scene } from './scene';
import { fits, test } from './text-tests';

function findObjects({ get, namespace = 'default', selector, fields }: ObjectCheck, { api }: Cluster): KubeObject[] {
  const [type = '', name] = get.split('/');
  const resource = findResource(type);
  if (!resource) throw new Error(`A check asks for "${type}", which is not a kind of resource.`);
  if (!name) return api.list(resource.kind, { namespace, labelSelector: selector, fieldSelector: fields });
  const object = api.get(resource.kind, namespace, name);
  return object ? [object] : [];
}

function objectFailure(check: ObjectCheck, { cluster }: Scene): Failure | undefined {
  const objects = findObjects(check, cluster);
  const what = `\`${check.get}\`${check.namespace ? ` in \`${check.namespace}\`` : ''}`;
  if (check.count === undefined && objects.length === 0) return { message: `There is no ${what}.`, value: 'nothing' };
  if (check.count !== undefined && objects.length !== check.count)
    return {
      message: `Expected ${check.count} of ${what}, and found ${objects.length}.`,
      value: String(objects.length),
    };
  const { path } = check;
  if (!path) return undefined;
  const found = objects.map((object) => evaluateJsonPath(path, object)).find((text) => !fits(text, check));
  if (found === undefined) return undefined;
  const value = found || 'not set';
  return { message: `In ${what}, \`${path}\` is \`${value}\`.`, value };
}

function commandFailure({ ran, printed, lacks }: CommandCheck, { commands }: Scene): Failure | undefined {
  const found = commands.some(
    ({ command, output }) =>
      spellingsOf(command).some((text) => test(ran, text)) && fits(output, { matches: printed, lacks }),
  );
  return found ? undefined : { message: 'Run the command in the terminal.' };
}

function fileFailure(check: FileCheck, { fs, directory }: Scene): Failure | undefined {
  const path = resolvePath(directory, check.file);
  if (fs.stat(path)?.type !== 'file') return { message: `There is no file \`${check.file}\`.` };
  return fits(fs.read(path), check) ? undefined : { message: `\`${check.file}\` does not have the change yet.` };
}

function alertFailure({ alert, state }: AlertCheck, { prometheus }: Scene): Failure | undefined {
  const stateIn = ({ rules }: MonitoringState): string => rules.find(({ name }) => name === alert)?.state ?? 'inactive';
  const wanted: string[] = [state].flat();
  const value = stateIn(prometheus.state());
  if (wanted.includes(value)) return undefined;
  const message = `\`${alert}\` is ${value}.`;
  // Alerts lag one scrape behind the cluster, so a failure that the next scrape will cure only means "wait".
  if (!wanted.includes(stateIn(prometheus.afterNextScrape()))) return { message, value };
  return { message: `${message} The next scrape will see the change.`, imminent: true };
}

type Judge = (check: Check, scene: Scene) => Failure | undefined;

function anyOfFailure(choices: Check[], scene: Scene, judge: Judge): Failure | undefined {
  const failures: Failure[] = [];
  for (const choice of choices) {
    const failure = judge(choice, scene);
    if (!failure) return undefined;
    failures.push(failure);
  }
  return failures.find(({ trying }) => trying) ?? failures.find(({ waiting }) => waiting) ?? failures[0];
}

function plainFailure(check: Check, scene: Scene, judge: Judge): Failure | undefined {
  if ('get' in check) return objectFailure(check, scene);
  if ('daemonSet' in check) return daemonSetFailure(check, scene.cluster);
  if ('ran' in check) return commandFailure(check, scene);
  if ('showed' in check) return showedFailure(check, scene);
  if ('after' in check) return afterFailure(check, scene, expectationFailure);
  if ('file' in check) return fileFailure(check, scene);
  if ('alert' in check) return alertFailure(check, scene);
  if ('anyOf' in check) return anyOfFailure(check.anyOf, scene, judge);
  const failure = judge(check.not, scene);
  if (failure?.trying) return failure;
  return failure ? undefined : { message: 'Not yet.' };
}

const messageOf = (check: Check, { message, value = '', worded }: Failure): string =>
  (worded ? undefined : check.else?.replaceAll('{value}', () => value)) ?? message;

function failureOf(check: Check, scene: Scene): Failure | undefined {
  const failure = plainFailure(check, scene, failureOf);
  if (!failure || failure.trying) return failure;
  if (failure.imminent) return { message: failure.message, waiting: true };
  const waiting = (check.waiting ?? failure.waiting) === true && isUnderWay(scene.cluster);
  // The author's message says what is wrong, so it is not used while the learner only has to wait.
  if (waiting)
    return { message: failure.waiting ? failure.message : 'Right so far. The cluster is still at work.', waiting };
  return { message: messageOf(check, failure) };
}

/** For the end of a trial, when no failure is worth waiting out. */
function finalFailure(check: Check, scene: Scene): Failure | undefined {
  const failure = plainFailure(check, scene, finalFailure);
  return failure && { ...failure, message: messageOf(check, failure) };
}

function expectationFailure(checks: Check[], scene: Scene): Failure | undefined {
  for (const check of checks) {
    const failure = finalFailure(check, scene);
    if (failure) return { ...failure, worded: check.else !== undefined };
  }
  return undefined;
}

/** The first of these compiled checks that does not hold, or that is still `trying`. */
export function firstFailure(checks: readonly CheckData[], scene: Scene): Failure | undefined {
  for (const check of checks) {
    try {
      const failure = failureOf(check as Check, scene);
      if (failure) return failure;
    } catch (error) {
      return { message: `This lesson's check is broken: ${(error as Error).message}` };
    }
  }
  return undefined;
}

/** The same, for a caller that can wait for trials. */
export function firstFailureOnceTried(checks: readonly CheckData[], scene: Scene): Promise<Failure | undefined> {
  return scene.trials.settled(() => firstFailure(checks, scene));
}
