import { baseName } from '../../../sh/files';
import type { Machine } from '../../../sh/types';
import type { core } from '../../types';
import { DESCRIPTIONS, UNKNOWN_IMAGE, UNKNOWN_OFFICIAL_IMAGE, type Image } from './descriptions';
import { parseImage } from './reference';

const STAND_IN = 'it idles and passes its probes, or as an init container or in a Job it succeeds at once.';

const cache = new Map<string, Image>();

export function imageOf(name = ''): Image {
  let image = cache.get(name);
  if (!image) {
    const { registry, repository, tag = '' } = parseImage(name);
    const unknown =
      registry === 'docker.io' && repository.startsWith('library/') ? UNKNOWN_OFFICIAL_IMAGE : UNKNOWN_IMAGE;
    image = DESCRIPTIONS.find(([pattern]) => pattern.test(`${repository}:${tag}`))?.[1] ?? unknown;
    cache.set(name, image);
  }
  return image;
}

/** The note to show for an image that the lab has no description of, or that lacks what a container's command needs. */
export function imageNote(image: string, missing?: string): string | undefined {
  if (!imageOf(image).unknown)
    return (
      missing &&
      `This container's command needs ${missing}, which the lab does not simulate. A stand-in takes its place: ${STAND_IN}`
    );
  return `The lab does not know the image ${image}. A stand-in with BusyBox's tools takes its place: it runs a shell command that needs nothing else of the image. Otherwise ${STAND_IN}`;
}

export function flavorOf({ base }: Image): Machine['flavor'] {
  return base === 'debian' || base === 'ubuntu' ? 'dash' : 'busybox';
}

export function isOwnProgram({ daemon }: Image, program: string): boolean {
  return daemon?.programs.includes(baseName(program)) ?? false;
}

function usualPorts({ daemon }: Image, argv: readonly string[]): number[] {
  const { portFlag, ports = [] } = daemon ?? {};
  const words = argv.flatMap((word) => word.split('='));
  const chosen = portFlag && /\d+$/.exec(words.find((_, index) => words[index - 1] === portFlag) ?? '');
  return chosen ? [Number(chosen[0])] : ports;
}

/** Where the image's own program listens when it is started with `argv`. */
export function portsOf(name: string, spec: core.Container, argv: readonly string[]): number[] {
  const image = imageOf(name);
  const declared = image.daemon?.configurable ? (spec.ports ?? []).map(({ containerPort }) => containerPort) : [];
  return [...usualPorts(image, argv), ...declared];
}

export function startUpLines(name: string, argv: readonly string[], at: number): string[] {
  const image = imageOf(name);
  const [port = 0] = usualPorts(image, argv);
  return image.daemon?.logs?.({ tag: parseImage(name).tag ?? '', time: new Date(at).toISOString(), port }) ?? [];
}
