// Writes the primers of the newest link format, one for each preset: a fresh cluster, and then samples of what links
// hold. A released one never changes.
// node scripts/run.mjs scripts/link-primer.ts

import { writeFileSync } from 'node:fs';
import { loadLessons } from '../src/cli/lessons';
import { PRESETS } from '../src/cluster/bootstrap/presets';
import type { WorldSnapshot } from '../src/cluster/world';
import type { Lesson } from '../src/protocol/lesson';
import { commandsOf } from '../src/protocol/steps';
import { abridged, ABRIDGEMENTS, shareable } from '../src/session/link/abridge';
import { toBase64 } from '../src/base/base64url';
import { Compressor, compressPrimer } from '../src/session/link/compressor';
import { withDifference } from '../src/session/link/difference';
import { type Link, payloadOf } from '../src/session/link/link';
import { FORMATS, MAIN_PRESET, presetOf } from '../src/session/link/primers';
import { openSession } from '../src/session/opening';
import type { Session } from '../src/session/session';
import { linkOf } from '../src/session/sharing';
import { runToEnd, skipWait } from '../src/session/testing';

type Tables = WorldSnapshot['tables'];

interface Sample {
  link: Link;
  /** How many of the abridgements are applied. */
  abridgements: number;
}

/** What learners try beside a lesson, so that its words are known too. */
const DETOURS = [
  'kubectl label node devops-cluster-worker disk=ssd; kubectl cordon devops-cluster-worker2',
  'kubectl taint node devops-cluster-worker2 gpu=true:NoExecute; kubectl annotate ds node-info -n agents note=mine',
  'kubectl create deployment web --image nginx -n agents; kubectl run test -n agents --image busybox -- sleep 3600',
  'kubectl set env ds/node-info -n agents A=b; kubectl rollout restart ds/node-info -n agents; kubectl create ns mine',
  'kubectl set image ds/node-info -n agents node-info=busybox:0; docker stop devops-cluster-worker2; sleep 70',
];
const DAY_20_STEPS = ['add-node', 'taint-node', 'deploy', 'toleration', 'label-node', 'rolling-update', 'undo'];

const lessons = loadLessons('content').map(({ lesson }) => lesson);
const day20 = lessons.find(({ id }) => id === 'day-20')!;
const playground = lessons.find(({ id }) => id === 'playground')!;

const openPreset = (preset: string): Promise<Session> =>
  openSession({ lesson: { ...playground, cluster: { preset } } });

async function sampleStep(lesson: Lesson, index: number, midway: boolean): Promise<Sample> {
  const step = lesson.steps[index];
  const session = await openSession({ lesson, step: step?.id });
  for (const { text } of step && midway ? commandsOf(step).slice(0, 2) : []) await runToEnd(session, text);
  return { link: linkOf(session, false), abridgements: 3 };
}

async function play(session: Session, commands: string[]): Promise<Session> {
  for (const command of commands) {
    await runToEnd(session, command);
    await skipWait(session);
  }
  return session;
}

/** The compressor remembers the last samples best, so the most shared come last. */
async function collectSamples(): Promise<Sample[]> {
  const samples: Sample[] = [];
  for (const lesson of lessons.filter((each) => each !== day20 && each !== playground))
    for (const share of [0.3, 0.8])
      samples.push(await sampleStep(lesson, Math.floor(lesson.steps.length * share), false));
  for (const preset of PRESETS.keys()) {
    const session = await play(await openPreset(preset), ['sleep 9', 'kubectl apply -f agent.yaml', 'sleep 70']);
    samples.push({ link: linkOf(session, false), abridgements: 3 });
  }
  const wanderer = await play(await openSession({ lesson: day20, step: 'toleration' }), DETOURS);
  samples.push({ link: linkOf(wanderer, true), abridgements: 0 });
  for (const [index, { start, id }] of day20.steps.entries())
    if (start.run.length > 0 || DAY_20_STEPS.includes(id))
      samples.push(await sampleStep(day20, index, start.run.length === 0));
  return samples;
}

/** The primer of the preset that `fresh` is, and the base as a reader will have it. */
function primerOf(fresh: Session, earlier: Tables, samples: Sample[]): { text: string; base: Tables } {
  const { world } = fresh.moment();
  const first = payloadOf({ lesson: fresh.lesson.id, world }, earlier);
  const base = withDifference(earlier, (JSON.parse(first) as { changes: unknown }).changes);
  const format = FORMATS.at(-1)!;
  const lines = samples
    .filter(({ link }) => presetOf(link.world, format) === presetOf(world, format))
    .map(({ link, abridgements }) => {
      const whole = shareable(link.world.tables, base);
      const tables = ABRIDGEMENTS.slice(0, abridgements).reduce((left, each) => abridged(left, base, each), whole);
      return payloadOf({ ...link, world: { ...link.world, tables } }, base);
    });
  return { text: [first, ...lines].join('\n'), base };
}

function write(suffix: string, text: string, bytes: Uint8Array): void {
  const path = `src/session/link/primer-${FORMATS.length}${suffix}.json`;
  writeFileSync(path, `${JSON.stringify(toBase64(bytes).match(/.{1,116}/g), null, 1)}\n`);
  console.log(`${path}: ${text.length} characters in ${bytes.length} bytes`);
}

async function main(): Promise<void> {
  const samples = await collectSamples();
  const { text, base } = primerOf(await openSession({ lesson: day20, step: 'why' }), new Map(), samples);
  const bytes = compressPrimer(text);
  write('', text, bytes);
  const compressor = new Compressor(bytes);
  for (const preset of [...PRESETS.keys()].filter((each) => Number(each) !== MAIN_PRESET)) {
    const primer = primerOf(await openPreset(preset), base, samples);
    write(`-preset-${preset}`, primer.text, compressor.compress(primer.text)!);
  }
}

void main();
