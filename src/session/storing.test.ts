import { readdirSync, readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { loadLessons } from '../cli/lessons';
import { checkWorld } from '../cluster/check-world';
import { defineTable, definitionOf } from '../cluster/table-definition';
import { checkAsSaved } from '../cluster/testing';
import { createDrill } from '../drills/drill';
import { drawIncident } from '../drills/incident';
import { StartingStates } from '../lesson/player';
import { decodeSave, encodeSave } from './save';
import { openSession } from './opening';
import { readSave } from './storing';
import { PREPARE } from './undo';
import { runToEnd } from './testing';

const lessons = loadLessons('content').map(({ lesson }) => lesson);
const day20 = lessons.find(({ id }) => id === 'day-20');
const drillIds = Array.from({ length: 200 }, (_, index) => ({ level: 1, seed: index + 1 }));
const drillOfEachFault = new Map(drillIds.map((id) => [drawIncident(id).faults[0].kind, id]));

// The test of the recordings does the same after each of their steps.
describe('the check accepts', () => {
  it.each(lessons.map((lesson) => [lesson.id, lesson]))('each step of %s', async (_, lesson) => {
    const states = new StartingStates(lesson);
    for (const step of [undefined, ...lesson.steps]) {
      const world = await states.of(step);
      expect(() => checkAsSaved(world), step?.id).not.toThrow();
    }
  });

  it('a drill with each kind of fault', async () => {
    for (const [kind, id] of drillOfEachFault) {
      const drill = createDrill(id);
      const world = await new StartingStates(drill).of(drill.steps[0]);
      expect(() => checkAsSaved(world), kind).not.toThrow();
    }
  });

  it.each([
    'lab node add odd --label constructor=x --label toString=y --taint a:NoSchedule --cpu 3',
    'declare -A map=([constructor]=1 [__proto__]=2); declare -i unset; sleep 9 &',
    'docker exec devops-cluster-worker sysctl -w vm.swappiness=1',
    'kubectl run forever -n kube-system --image=busybox:1.36 -- sleep infinity && sleep 5',
    'docker stop devops-cluster-worker && sleep 400',
    'docker exec devops-cluster-control-plane mv /etc/kubernetes/manifests/kube-scheduler.yaml /tmp && sleep 30',
  ])('what is left by `%s`', async (command) => {
    const session = await openSession({ lesson: day20 });
    expect(await runToEnd(session, command)).toMatchObject({ exitCode: 0 });
    await expect(readSave(day20, await encodeSave(session.toSave()))).resolves.toMatchObject({ lesson: 'day-20' });
  });
});

describe('the check refuses', () => {
  let save;
  beforeAll(async () => {
    save = await decodeSave(readFileSync('src/session/fixtures/save-1.json', 'utf8'));
  });

  function withRow(name, change) {
    const { world } = save.moment;
    const [key, row] = [...(world.tables.get(name) ?? [['key']])][0];
    return { ...world, tables: new Map(world.tables).set(name, new Map([[key, change(row)]])) };
  }

  it.each([
    ['hosts', (host) => ({ ...host, powered: 'yes' }), /^table "hosts", row ".+": powered: expected boolean$/],
    ['hosts', (host) => ({ ...host, name: 'other' }), 'belongs under the key "other"'],
    ['pod-runs', (run) => ({ ...run, containers: [{}] }), 'containers.0.name: expected string'],
    ['objects/Pod', (pod) => ({ ...pod, spec: { containers: [] } }), 'not a complete Pod'],
    ['objects/DaemonSet', (set) => ({ ...set, spec: { selector: {} } }), 'not a complete DaemonSet'],
    ['objects/Node', (node) => ({ ...node, kind: 'Namespace' }), 'not a complete Node'],
    ['unschedulable-pods', () => 'NodePorts', 'expected array'],
    ['event-writes', () => -1, 'too small'],
    ['notes', () => 1, 'the lab has no table "notes"'],
  ])('a damaged row of %s, and names the fault (%#)', (name, change, fault) => {
    expect(() => checkWorld(withRow(name, change))).toThrow(fault);
  });

  it('a null row in every table that the source defines', () => {
    const names = readdirSync('src', { recursive: true, encoding: 'utf8' })
      .filter((file) => /(?<!\.test)\.ts$/.test(file))
      .flatMap((file) => [...readFileSync(`src/${file}`, 'utf8').matchAll(/defineTable\S*\(\{\s+name: '(.+?)'/g)])
      .map(([, name]) => name);
    expect(names).toContain('timers');
    for (const name of new Set([...names, ...save.moment.world.tables.keys()]))
      expect(() => checkWorld(withRow(name, () => null)), name).toThrow(`table "${name}", row`);
  });

  it.each(['moment', 'beforePrepare'])('a save whose %s is damaged', async (part) => {
    const damaged = { ...save.moment, world: withRow('timers', () => ({})) };
    const undo = { past: [{ label: PREPARE, moment: damaged }], future: [] };
    const changed = part === 'moment' ? { moment: damaged } : { undo };
    await expect(readSave(day20, await encodeSave({ ...save, ...changed }))).rejects.toMatchObject({
      message: 'The saved work is damaged, so it was not opened.',
      cause: { message: expect.stringContaining('table "timers"') },
    });
  });
});

it('two tables cannot share a name', () => {
  expect(() => defineTable({ ...definitionOf('timers') })).toThrow('defined twice');
});
