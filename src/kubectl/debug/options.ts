import { isObject } from '../../base/json';
import { YamlError } from '../../base/yaml/cursor';
import { yamlToJson } from '../../base/yaml/values';
import { decode, DecodeError } from '../../cluster/api/decode';
import { quote } from '../../cluster/go-format';
import { imageNameError } from '../../cluster/nodes/images/reference';
import type { core } from '../../cluster/types';
import type { Invocation } from '../command';
import { KubectlError } from '../errors';
import { readFile } from '../files';
import { splitPair } from '../writing/pairs';
import { profileNamed, type Profile } from './profiles';

export interface DebugOptions {
  names: string[];
  command: string[];
  env: core.EnvVar[];
  images: Map<string, string>;
  profile: Profile;
  /** From `--custom`: a patch for the debugging container. */
  custom?: Partial<core.Container>;
  attaches: boolean;
}

function pairsOf({ flags }: Invocation, flag: string): [string, string][] {
  return flags.list(flag).flatMap((value) => {
    const words = value.split('=').length > 2 ? value.split(',') : [value];
    const malformed = words.find((word) => !word.includes('='));
    if (malformed === undefined) return words.map((word) => splitPair(word));
    throw new KubectlError(
      `invalid argument ${quote(value)} for "--${flag}" flag: ${malformed} must be formatted as key=value\nSee 'kubectl debug --help' for usage.`,
    );
  });
}

function readCustom({ flags, proc }: Invocation): DebugOptions['custom'] {
  const file = flags.string('custom');
  if (!file) return undefined;
  const text = readFile(proc.fs, proc.cwd, file, 'must pass a container spec json file for custom profile: ');
  try {
    const body = yamlToJson(text);
    if (!isObject(body)) throw new KubectlError(`${file} does not contain a valid container spec: it is not a map`);
    // Decoding checks the types. Its defaults must not become part of the patch.
    const { value } = decode<core.Container>('Container', body);
    return Object.fromEntries(Object.entries(value).filter(([field]) => Object.hasOwn(body, field)));
  } catch (error) {
    if (!(error instanceof DecodeError || error instanceof YamlError)) throw error;
    throw new KubectlError(`${file} does not contain a valid container spec: ${error.message}`);
  }
}

/** The first mistake in the flags, in the order in which kubectl looks. */
function mistakeIn({ flags }: Invocation, { names, command, images }: DebugOptions): string | undefined {
  const [image, container, copyTo] = [flags.string('image'), flags.string('container'), flags.string('copy-to')];
  const pullPolicy = flags.string('image-pull-policy');
  if (flags.bool('attach') && !image && !container)
    return 'you must specify --container or create a new container using --image in order to attach.';
  if (copyTo && !image && images.size + command.length === 0)
    return 'you must specify --image, --set-image or command arguments.';
  if (copyTo && !image && !container && command.length > 0)
    return 'you must specify an existing container or a new image when specifying args.';
  const forCopies = ['replace', 'same-node'].find((flag) => flags.bool(flag)) ?? (images.size > 0 && 'set-image');
  if (!copyTo && forCopies) return `--${forCopies} may only be used with --copy-to.`;
  if (!copyTo && !image) return 'you must specify --image when not using --copy-to.';
  if (image && imageNameError(image)) return `invalid image name ${quote(image)}: invalid reference format`;
  if (names.length + flags.list('filename').length === 0) return 'NAME or filename is required for debug';
  if (!['', 'Always', 'IfNotPresent', 'Never'].includes(pullPolicy)) return `invalid image pull policy: ${pullPolicy}`;
  for (const [name, each] of images)
    if (imageNameError(each))
      return `invalid image name ${quote(each)} for container ${quote(name)}: invalid reference format`;
  if (copyTo && flags.string('target'))
    return '--target is incompatible with --copy-to. Use --share-processes instead.';
  return undefined;
}

export function readOptions(call: Invocation): DebugOptions {
  const { args, argsBeforeDash, flags, proc } = call;
  const dash = argsBeforeDash < 0 ? args.length : argsBeforeDash;
  const options: DebugOptions = {
    names: args.slice(0, dash),
    command: args.slice(dash),
    env: [...new Map(pairsOf(call, 'env'))].map(([name, value]) => ({ name, value })),
    images: new Map(pairsOf(call, 'set-image')),
    profile: profileNamed(flags.string('profile')),
    custom: readCustom(call),
    attaches: flags.bool(flags.has('attach') ? 'attach' : 'stdin'),
  };
  const mistake = mistakeIn(call, options);
  if (mistake) throw new KubectlError(mistake);
  if (flags.string('target') && !flags.bool('quiet'))
    proc.stdout.write(
      `Targeting container ${quote(flags.string('target'))}. If you don't see processes from this container it may be because the container runtime doesn't support this feature.\n`,
    );
  if (flags.bool('tty') && !flags.bool('stdin'))
    throw new KubectlError('-i/--stdin is required for containers with -t/--tty=true');
  if ((['name', 'command', 'image', 'lifecycle', 'volumeDevices'] as const).some((field) => options.custom?.[field]))
    throw new KubectlError('name, command, image, lifecycle and volume devices are not modifiable via custom profile');
  if (flags.string('profile') === 'legacy')
    proc.stderr.write(
      '--profile=legacy is deprecated and will be removed in the future. It is recommended to explicitly specify a profile, for example "--profile=general".\n',
    );
  return options;
}
