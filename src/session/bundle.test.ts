import { expect, it } from 'vitest';
import { loadLessons } from '../cli/lessons';
import { Headless } from '../workstation/headless';
import { bundleFiles } from './bundle';
import { openSession } from './opening';
import { runToEnd } from './testing';

const [{ lesson }] = loadLessons('content/day-20');
const LOOK = "kubectl get ds node-info -n agents -o jsonpath='{.spec}{.status.numberReady}'";

it('the bundle’s script repeats prepared steps, edits and commands, and leaves out what was undone', async () => {
  const session = await openSession({ lesson, step: 'rolling-update' });
  const [{ name, text }] = session.editor.files();
  session.writeFile(name, `${text.replace('32Mi', '48Mi')}# EOF $HOME 'quoted'`);
  await runToEnd(session, `kubectl apply -f ${name}; kubectl rollout status ds/node-info -n agents`);
  await runToEnd(session, 'kubectl delete namespace agents');
  await session.undo();
  const expected = await runToEnd(session, LOOK);
  await runToEnd(session, 'lab node add');

  const files = bundleFiles(session);
  expect(files['commands.sh']).toContain('# lab node add');
  const fresh = await Headless.create();
  for (const path of ['installed.yaml', 'setup.sh', 'commands.sh'])
    fresh.workstation.fs.write(`/tmp/${path}`, files[path]);
  expect(await fresh.run('bash /tmp/setup.sh')).toMatchObject({ stderr: '', exitCode: 0 });
  await fresh.run('bash /tmp/commands.sh');
  expect(await fresh.run(LOOK)).toEqual(expected);
  expect((await fresh.run(`cat /tmp/work/${name}`)).stdout).toBe(session.editor.files()[0].text);
});

it('the bundle’s script brings its own k, and lets the learner’s aliases work', async () => {
  const session = await openSession({ lesson });
  expect(bundleFiles(session)['commands.sh']).not.toContain('bin/k');
  await runToEnd(session, 'echo one | xargs k create namespace');
  await runToEnd(session, "alias make-namespace='kubectl create namespace'");
  await runToEnd(session, 'make-namespace two');

  const script = bundleFiles(session)['commands.sh'];
  expect(script).toContain('shopt -s expand_aliases');
  const fresh = await Headless.create();
  fresh.workstation.fs.write('/tmp/commands.sh', script);
  expect((await fresh.run('bash /tmp/commands.sh')).stderr).toBe('');
  expect((await fresh.run('/tmp/bin/k get ns one two -o name')).stdout).toBe('namespace/one\nnamespace/two\n');
});
