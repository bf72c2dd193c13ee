// Writes the primer of a link format: a fresh cluster, and then samples of what links hold. A released one never changes.
// node scripts/run.mjs scripts/link-primer.ts src/session/link/primer-N.json

import { writeFileSync } from 'node:fs';
import { loadLessons } from '../src/cli/lessons';
import type { Lesson } from '../src/protocol/lesson';
import { commandsOf } from '../src/protocol/steps';
import { abridged, ABRIDGEMENTS, shareable } from '../src/session/link/abridge';
import { compressPrimer } from '../src/session/link/compressor';
import { payloadOf, toBase64 } from '../src/session/link/link';
import { openSession } from '../src/session/opening';
import type { Session } from '../src/session/session';
import { runToEnd, skipWait } from '../src/session/testing';

/** What learners try beside a lesson, so that its words are known too. */
const DETOURS = [
  'kubectl label node devops-cluster-worker disk=ssd; kubectl cordon devops-cluster-worker2',
  'kubectl taint node devops-cluster-worker2 gpu=true:NoExecute; kubectl annotate ds node-info -n agents note=mine',
  'kubectl create deployment web --image nginx -n agents; kubectl run test -n agents --image busybox -- sleep 3600',
  'kubectl set env ds/node-info -n agents A=b; kubectl rollout restart ds/node-info -n agents; kubectl create ns mine',
  'kubectl set image ds/node-info -n agents node-info=busybox:0; docker stop devops-cluster-worker2; sleep 70',
];

async function main(): Promise<void> {
  const lessons = loadLessons('content').map(({ lesson }) => lesson);
  const day20 = lessons.find(({ id }) => id === 'day-20')!;
  const fresh = (await openSession({ lesson: day20, step: 'why' })).moment().world;
  const base = fresh.tables;
  const lines = [payloadOf({ lesson: day20.id, world: fresh }, new Map())];

  function sample(session: Session, steps: number): void {
    const { world, step, followed, progress } = session.moment();
    const whole = shareable(world.tables, base);
    const tables = ABRIDGEMENTS.slice(0, steps).reduce((left, each) => abridged(left, base, each), whole);
    const link = { lesson: session.lesson.id, world: { ...world, tables }, step, followed };
    lines.push(payloadOf(steps === 0 ? { ...link, progress } : link, base));
  }

  async function sampleStep(lesson: Lesson, index: number, midway: boolean): Promise<void> {
    const step = lesson.steps[index];
    const session = await openSession({ lesson, step: step?.id });
    for (const { text } of step && midway ? commandsOf(step).slice(0, 2) : []) await runToEnd(session, text);
    sample(session, 3);
  }

  for (const lesson of lessons.filter((each) => each !== day20))
    for (const share of [0.3, 0.8]) await sampleStep(lesson, Math.floor(lesson.steps.length * share), false);
  const wanderer = await openSession({ lesson: day20, step: 'toleration' });
  for (const detour of DETOURS) {
    await runToEnd(wanderer, detour);
    await skipWait(wanderer);
  }
  sample(wanderer, 0);
  for (const [index, { start, id }] of day20.steps.entries())
    if (
      start.run.length > 0 ||
      ['add-node', 'taint-node', 'deploy', 'toleration', 'label-node', 'rolling-update', 'undo'].includes(id)
    )
      await sampleStep(day20, index, start.run.length === 0);

  const text = lines.join('\n');
  const packed = toBase64(compressPrimer(text));
  writeFileSync(process.argv[2]!, `${JSON.stringify(packed.match(/.{1,116}/g), null, 1)}\n`);
  console.log(`${text.length} characters in ${packed.length}`);
}

void main();
