import type { core } from '../../types';
import { imageOf, isOwnProgram } from '../images/catalog';
import type { ProgramsOf } from './container-machine';
import { isSidecar, type ContainerConfig, type Launch, type PodRun } from './pod-runs';

/** Decides how the lab will run what the kubelet asked for. */
export function launchOf(run: PodRun, spec: core.Container, config: ContainerConfig, programsOf: ProgramsOf): Launch {
  const launch = { ...config, runs: whatRuns(spec, config, programsOf) };
  return isUnknownSetUp(run, spec, launch) ? { ...launch, argv: ['true'], runs: 'script' } : launch;
}

/** An init container that runs an unknown image's own program, or copies its files, is assumed to succeed. */
function isUnknownSetUp({ pod }: PodRun, spec: core.Container, { argv: [program = ''], runs }: Launch): boolean {
  const isInit = pod.spec.initContainers?.some(({ name }) => name === spec.name) && !isSidecar(spec);
  return Boolean(isInit && imageOf(spec.image).unknown && (runs === 'daemon' || /(^|\/)cp$/.test(program)));
}

function whatRuns(
  spec: core.Container,
  { argv: [program], mounts }: ContainerConfig,
  programsOf: ProgramsOf,
): Launch['runs'] {
  const image = imageOf(spec.image);
  if (program === undefined || isOwnProgram(image, program)) return 'daemon';
  if (!image.unknown) return 'script';
  // In an unknown image, the lab can run only its own tools and scripts that a volume holds.
  const mounted = mounts.some(({ path }) => program === path || program.startsWith(`${path}/`));
  return mounted || programsOf(image).has(program.slice(program.lastIndexOf('/') + 1)) ? 'script' : 'daemon';
}
