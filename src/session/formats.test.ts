// Each fixture was stored by a release, and all but the presets' in the middle of the same rollout. Never change one: add
// the next version's beside it.

import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { loadLessons } from '../cli/lessons';
import { decodeSuspended } from '../embed/suspend-data';
import { openSession } from './opening';
import { runToEnd } from './testing';

const [{ lesson }] = loadLessons('content/day-20');
const [{ lesson: playground }] = loadLessons('content/playground');
const FOLDER = 'src/session/fixtures';
const fixtures = (kind) =>
  readdirSync(FOLDER)
    .filter((name) => name.startsWith(kind))
    .map((name) => [name, readFileSync(`${FOLDER}/${name}`, 'utf8').trim()]);

async function expectTheRollout(session, tag = '1.37') {
  const stdout = async (command) => (await runToEnd(session, command)).stdout;
  expect(session.course.step.id).toBe('rolling-update');
  expect(await stdout('echo $TAG; cat notes.txt')).toBe(`${tag}\ncafé\n`);
  expect(await stdout('kubectl get nodes -l team=blue -o name')).toBe('node/devops-cluster-worker\n');
  expect(await stdout('kubectl get pods -n agents')).toMatch(/Terminating/);
  expect(await stdout('kubectl rollout status ds/node-info -n agents')).toContain('successfully rolled out');
  expect((await stdout('sleep 31; kubectl logs -n agents -l app=node-info --tail=1')).match(/Debian/g)).toHaveLength(3);
  expect(await stdout('kubectl rollout undo ds/node-info -n agents')).toContain('rolled back');
}

describe('what a release stored still opens', () => {
  it.each(fixtures('save'))('%s', async (_, saved) => {
    const session = await openSession({ lesson, saved });
    expect(session.course.progress.namespace).toMatchObject({ passed: true, solutionShown: true });
    expect(session.transcript.entries.at(-1).command).toContain('set image');
    await expectTheRollout(session);
  });

  it.each(fixtures('parts'))('%s', async (_, text) => {
    const session = await openSession({ lesson, saved: JSON.parse(text) });
    expect([session.opensPaused, session.undoStack.state().undo]).toEqual([true, 'Prepare']);
    await expectTheRollout(session);
  });

  it.each(fixtures('link'))('%s', async (_, link) => {
    await expectTheRollout(await openSession({ lesson, link }));
  });

  it.each(fixtures('shared-link'))('%s, which holds no variable', async (_, link) => {
    const session = await openSession({ lesson, link });
    expect(session.opensPaused).toBe(true);
    await expectTheRollout(session, '');
  });

  it.each(fixtures('preset'))('%s', async (name, link) => {
    const session = await openSession({ lesson: playground, link });
    const count = async (command) => Number((await runToEnd(session, `${command} | wc -l`)).stdout);
    const nodes = Number(name.split('-')[1]);
    const agents = { 1: 1, 2: 1, 10: 6, 50: 39 }[nodes];
    expect(await count('kubectl get nodes -l team=blue -o name')).toBe(nodes);
    expect(await count('kubectl get pods -n agents | grep Running')).toBe(agents);
    expect(await count('sleep 31; kubectl logs -n agents -l app=agent --tail=1 | sort -u')).toBe(agents);
  });

  it.each(fixtures('scorm'))('%s', (_, text) => {
    const progress = { namespace: { passed: true, solutionShown: true } };
    expect(decodeSuspended(lesson, text)).toMatchObject({ step: 'rolling-update', progress });
  });
});

it('Day 20 scores the steps that it scored when it was released, so that a finished learner stays finished', () => {
  expect(lesson.scored.join(' ')).toBe(
    'how-it-decides preflight tour catch-all namespace manifest deploy skipped-node logs toleration grace-period ' +
      'node-selector label-node remove-selector rolling-update undo error-skipped error-pending error-pod-security ' +
      'baseline error-toleration error-terminating error-stuck recap',
  );
});
