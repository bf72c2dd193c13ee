import type { core } from '../../types';
import { imageOf, isOwnProgram } from '../images/catalog';
import type { ProgramsOf } from './container-machine';
import { isOfWorkload, missingPart } from './missing-parts';
import { isSidecar, type ContainerConfig, type Launch, type PodRun } from './pod-runs';

/** Decides how the lab will run what the kubelet asked for. */
export function launchOf(run: PodRun, spec: core.Container, config: ContainerConfig, programsOf: ProgramsOf): Launch {
  const image = imageOf(spec.image);
  const { argv, mounts } = config;
  const isOwn = argv[0] === undefined || isOwnProgram(image, argv[0]) || isSubcommand(run, spec);
  const missing = isOwn ? undefined : missingPart(argv, { image, programs: programsOf(image), run, mounts });
  if (!missing && !(isOwn && image.unknown)) return { ...config, runs: isOwn ? 'daemon' : 'script' };
  const standIn = { ...config, ...(missing && { missing }) };
  return isMeantToEnd(run, spec) ? { ...standIn, argv: ['true'], runs: 'script' } : { ...standIn, runs: 'daemon' };
}

/** Arguments such as `watch` or `sync` are for a workload's own entrypoint, though the lab has tools of those names. */
function isSubcommand(run: PodRun, { image, command, args: [first = ''] = [] }: core.Container): boolean {
  const isTool = /^(\/.*|sh|bash|sleep|tail|echo)$/.test(first);
  return Boolean(imageOf(image).unknown && isOfWorkload(run)) && !command && !isTool;
}

/** A stand-in for such a container succeeds at once. Any other idles. */
function isMeantToEnd({ pod }: PodRun, spec: core.Container): boolean {
  const isInit = pod.spec.initContainers?.some(({ name }) => name === spec.name);
  return !isSidecar(spec) && (isInit || pod.metadata.labels?.['batch.kubernetes.io/job-name'] !== undefined);
}
