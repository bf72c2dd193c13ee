import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { checkSchema } from '../lesson/check-schema';
import { Publisher } from '../session/publisher';
import { openSession } from '../session/opening';
import { pausedClock } from '../session/testing';
import { createDrill } from './drill';
import { formatDrillId, LEVELS, parseDrillId } from './id';
import { drawIncident, KINDS } from './incident';
import { manifestOf } from './baseline';

const ids = LEVELS.flatMap(({ level }) => Array.from({ length: 300 }, (_, seed) => ({ level, seed })));
const kindsOf = (id: (typeof ids)[number]) => drawIncident(id).faults.map(({ kind }) => kind);

describe('an id', () => {
  it('reads back as it was written', () => {
    for (const id of ids) expect(parseDrillId(formatDrillId(id))).toEqual(id);
  });

  it.each(['drill', 'drill-1', 'drill-0-1', 'drill-4-1', 'drill-1-07', 'drill-1--1', 'drill-1-x', 'drill-1-123456789'])(
    'is not %s',
    (text) => expect(parseDrillId(text)).toBeUndefined(),
  );
});

describe('a seed that is out there', () => {
  it.each([
    ['drill-1-12', ['stray-taint']],
    ['drill-2-7', ['finalizer', 'stopped-scheduler']],
    ['drill-3-48213', ['affinity-typo', 'wrong-probe', 'pod-security']],
  ])('%s has the same faults as ever', (id, kinds) => expect(kindsOf(parseDrillId(id)!)).toEqual(kinds));

  it('builds the same cluster as ever', () => {
    const drills = ids.map(createDrill).map(({ cluster, files, setup }) => ({ cluster, files, setup }));
    expect(createHash('sha256').update(JSON.stringify(drills)).digest('hex').slice(0, 16)).toBe('e5bbaac870b3bd65');
  });
});

describe('every drill', () => {
  it('has as many faults as its level, each on a node of its own', () => {
    for (const id of ids) {
      const { faults } = drawIncident(id);
      const nodes = faults.flatMap(({ symptom }) => (symptom.type === 'node' ? symptom.node : []));
      expect(faults).toHaveLength(id.level);
      expect(new Set(nodes).size).toBe(nodes.length);
      expect(nodes).not.toContain('');
    }
    expect(new Set(ids.flatMap(kindsOf)).size).toBe(KINDS.length);
  });

  it('has slips that touch one place in the file', () => {
    for (const id of ids) {
      const { baseline, faults } = drawIncident(id);
      const sound = manifestOf(baseline, baseline.versions.current);
      for (const { right, wrong } of faults.flatMap(({ slip }) => slip ?? [])) {
        expect(sound.split(right)).toHaveLength(2);
        expect(sound).not.toContain(wrong);
      }
    }
  });

  it('has checks that the check language accepts', () => {
    for (const { task, startsWith } of ids.filter(({ seed }) => seed < 50).flatMap((id) => createDrill(id).steps))
      for (const check of [...task!.checks, ...startsWith]) expect(checkSchema.parse(check)).toEqual(check);
  });
});

describe('until the learner asks', () => {
  it.each(KINDS.map(({ name }) => name))('nothing gives %s away', async (kind) => {
    const id = ids.find((each) => kindsOf(each)[0] === kind)!;
    const lesson = createDrill(id);
    const session = await openSession({ lesson });
    const publisher = new Publisher(session);
    const look = (pane: 'timeline' | 'coverage') => {
      publisher.showPane(pane);
      const clock = pausedClock(session);
      return publisher.update(clock).state;
    };
    session.attention.showFile(Object.keys(lesson.files)[0]);

    const { step, feed, timeline, analysis, diagram, shell } = look('timeline');
    expect(step).toEqual({ id: 'incident', check: { status: 'open', message: 'The incident is still open.' } });
    expect([feed, timeline!.commands, analysis!.advice, shell!.history]).toEqual([[], [], [], []]);
    expect(JSON.stringify([diagram, look('coverage').coverage])).not.toMatch(/"(reason|verdict|powered|preview)"/);

    const listed = session.run('history; ls -A . ~ /tmp');
    await session.finishQuickCommands();
    expect((await listed).stdout).not.toMatch(/kubectl|docker/);
  });
});
