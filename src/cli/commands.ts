// Each command loads its own code, so that none waits for another's.

import { existsSync } from 'node:fs';
import type { ParseArgsConfig } from 'node:util';
import { DUMP_COMMAND } from '../protocol/import';
import type { Brand } from './brand';
import { UsageError } from './errors';
import { inPackage } from './package';

export type Options = Record<string, string | boolean | undefined>;

export interface Command {
  usage: string;
  summary: string;
  details: string;
  options: NonNullable<ParseArgsConfig['options']>;
  /** The most arguments that it takes. */
  operands: number;
  /** Gives `false` where it found and printed problems. */
  run(operands: string[], options: Options): Promise<boolean | void>;
}

const DEFAULT_PORT = 4173;
const DRILLS_CHECKED = 200;

function portOf(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535)
    throw new UsageError(`--port takes a number from 0 to 65535, not "${text}".`);
  return Number(text);
}

const BRAND_OPTIONS = { title: { type: 'string' }, logo: { type: 'string' } } as const;
const BRAND_HELP = `      --title TEXT    The site's name in its header and tab, in the place of DaemonSet Lab
      --logo FILE     The image beside that name and in the tab: SVG, PNG, JPEG, GIF, WebP or AVIF`;

function brandOf(options: Options): Brand {
  const { title, logo } = options as Brand;
  if (title?.trim() === '') throw new UsageError('--title takes the name of the site.');
  if (logo === '') throw new UsageError('--logo takes the file of an image.');
  return { title, logo };
}

/** An author who runs the command inside a lesson's folder, and names no folder, probably means that lesson. */
function mentionOwnLesson(folder: string | undefined): void {
  if (folder === undefined && existsSync('lesson.yaml'))
    console.error('Using the built-in lessons. For the lesson in this folder, give "." as the folder.');
}

const serve: Command = {
  usage: 'serve [LESSON_DIR] [--port N]',
  summary: 'Serve the lab on this machine (the default)',
  details: `Listens on 127.0.0.1 only. LESSON_DIR is a lesson, or a folder of lessons: the page
reloads as they change, and shows their mistakes.

  -p, --port N        The port, ${DEFAULT_PORT} unless given. 0 takes any free one
${BRAND_HELP}`,
  options: { port: { type: 'string', short: 'p', default: String(DEFAULT_PORT) }, ...BRAND_OPTIONS },
  operands: 1,
  async run([folder], options) {
    const port = portOf(options.port as string);
    mentionOwnLesson(folder);
    await (await import('./serve')).serve(folder, port, brandOf(options));
  },
};

const create: Command = {
  usage: 'new DIR [--from ID]',
  summary: 'Start a lesson in a new or empty folder',
  details: `Writes a working three-step lesson to edit. The folder's name becomes the lesson's id.

  --from ID   Copy a built-in lesson instead, such as day-20`,
  options: { from: { type: 'string' } },
  operands: 1,
  async run([folder], { from }) {
    if (!folder) throw new UsageError('Name the folder for the lesson.');
    (await import('./new')).createLesson(folder, from as string | undefined);
  },
};

const check: Command = {
  usage: 'check [DIR]',
  summary: 'Play every solution and wrong answer',
  details: `DIR is a lesson, or a folder of lessons. Without it, the built-in lessons are played.
Prints each mistake as FILE:LINE: CAUSE, and exits with 1 if there is any.`,
  options: {},
  operands: 1,
  async run([folder]) {
    mentionOwnLesson(folder);
    return (await import('./check')).check([folder ?? inPackage('content')]);
  },
};

const build: Command = {
  usage: 'build [DIR] --out OUT [--scorm]',
  summary: 'Write a static site, or a SCORM 1.2 zip',
  details: `The site has the lessons in DIR, and then the built-in ones.

  -o, --out OUT       A new or empty folder, or an earlier build. With --scorm, the zip's path
      --no-built-in   Leave the built-in lessons out of the site
      --scorm         Write a zip of one lesson, for a learning management system
      --lesson ID     The zip's lesson, from DIR or built in, or a drill or an exam task. Unless
                      given, it is the lesson in DIR, or with no DIR the first built-in one
      --steps RANGE   Only the steps FIRST..LAST of that lesson
      --assignment A  In the place of a lesson, an assignment: its link, in quotes
${BRAND_HELP}`,
  options: {
    out: { type: 'string', short: 'o' },
    'no-built-in': { type: 'boolean' },
    scorm: { type: 'boolean' },
    lesson: { type: 'string' },
    steps: { type: 'string' },
    assignment: { type: 'string' },
    ...BRAND_OPTIONS,
  },
  operands: 1,
  async run([folder], { out, scorm, lesson, steps, assignment, 'no-built-in': ownOnly, ...options }) {
    if (typeof out !== 'string' || !out) throw new UsageError('Say where to write with --out.');
    const contents = { lesson, steps, assignment } as Record<string, string | undefined>;
    const given = Object.keys(contents).filter((name) => contents[name] !== undefined);
    if (!scorm && given.length > 0) throw new UsageError(`--${given[0]} chooses what a zip holds: add --scorm.`);
    if (assignment !== undefined && given.length > 1)
      throw new UsageError(`An assignment names its own lessons and steps: leave out --${given[0]}.`);
    if (!scorm && /\.zip$/i.test(out)) throw new UsageError('A site is a folder. For a zip, add --scorm.');
    if (ownOnly && folder === undefined) throw new UsageError('--no-built-in needs a folder of your own lessons.');
    mentionOwnLesson(folder);
    const { buildScorm, buildSite } = await import('./build');
    if (scorm) await buildScorm(folder, out, contents, brandOf(options));
    else buildSite(folder, out, !ownOnly, brandOf(options));
  },
};

const replay: Command = {
  usage: 'replay FILE...',
  summary: 'Run shell scenarios on the simulated cluster',
  details: `Each file runs in one shell on a fresh three-node cluster, and lines of "#---" part its steps.
Prints a line of JSON for each file: {"file", "steps": [{"stdout", "stderr", "exitCode"}]}.

  --check-content [DIR...]   Play lessons, as check does. With no DIR, play the drills and exam tasks too
  --drills N                 How many drills that plays, ${DRILLS_CHECKED} unless given`,
  options: { 'check-content': { type: 'boolean' }, drills: { type: 'string', default: String(DRILLS_CHECKED) } },
  operands: Infinity,
  async run(paths, options) {
    if (options['check-content']) {
      const drills = options.drills as string;
      if (!/^\d{1,5}$/.test(drills)) throw new UsageError(`--drills takes a number, not "${drills}".`);
      const { check } = await import('./check');
      if (paths.length > 0) return check(paths);
      const { checkDrills } = await import('./check-drills');
      const { checkExams } = await import('./check-exams');
      const lessonsHold = await check([inPackage('content')]);
      const drillsHold = await checkDrills(Number(drills));
      return (await checkExams()) && drillsHold && lessonsHold;
    }
    if (paths.length === 0) throw new UsageError('Name at least one scenario file.');
    return (await import('./replay')).replay(paths);
  },
};

const preview: Command = {
  usage: 'preview --cluster DUMP FILE [-o json]',
  summary: 'Say what applying a manifest would do to your cluster',
  details: `Nothing is sent anywhere, and no cluster is needed. Make DUMP with:

  ${DUMP_COMMAND}

Images are stand-ins, so a release that crashes is not foreseen. DUMP or FILE may be - for standard input.

      --cluster DUMP     What kubectl get printed as YAML or JSON, or kubectl cluster-info dump
  -n, --namespace NAME   For objects that name none
  -o, --output FORMAT    Print json, or markdown for a pull request`,
  options: {
    cluster: { type: 'string' },
    filename: { type: 'string', short: 'f' },
    namespace: { type: 'string', short: 'n' },
    output: { type: 'string', short: 'o' },
  },
  operands: 1,
  async run([operand], { cluster, filename, namespace, output }) {
    const file = operand ?? filename;
    if (typeof cluster !== 'string' || !cluster) throw new UsageError('Name the dump of your cluster with --cluster.');
    if (typeof file !== 'string' || (operand && filename)) throw new UsageError('Name one manifest to preview.');
    if (cluster === '-' && file === '-') throw new UsageError('Only one of the two can be standard input.');
    // kubectl takes `-o=json` too.
    const format = typeof output === 'string' ? output.replace(/^=/, '') : undefined;
    if (format !== undefined && !['json', 'markdown'].includes(format))
      throw new UsageError(`-o takes json or markdown, not "${format}".`);
    const flags = [...(namespace ? ['-n', String(namespace)] : []), ...(format ? ['-o', format] : [])];
    return (await import('./forecast')).forecast(cluster, file, flags);
  },
};

export const COMMANDS: ReadonlyMap<string, Command> = new Map(
  Object.entries({ serve, new: create, check, build, preview, replay }),
);
