import { expect, it } from 'vitest';
import { loadLessons } from '../cli/lessons';
import { Headless } from '../workstation/headless';
import { bundleFiles } from './bundle';
import { Session } from './session';
import { runToEnd } from './testing';

const [{ lesson }] = loadLessons('content/day-20');
const LOOK = "kubectl get ds node-info -n agents -o jsonpath='{.spec}{.status.numberReady}'";

it('the bundle’s script repeats prepared steps, edits and commands, and leaves out what was undone', async () => {
  const session = await Session.open({ lesson, step: 'rolling-update' });
  const [{ name, text }] = session.desk.files();
  session.writeFile(name, `${text.replace('32Mi', '48Mi')}# EOF $HOME 'quoted'`);
  await runToEnd(session, `kubectl apply -f ${name}; kubectl rollout status ds/node-info -n agents`);
  await runToEnd(session, 'kubectl delete namespace agents');
  await session.undo();
  const expected = await runToEnd(session, LOOK);
  await runToEnd(session, 'lab node add');

  const script = bundleFiles(session)['commands.sh'];
  expect(script).toContain('# lab node add');
  const fresh = await Headless.create();
  fresh.workstation.fs.write('/tmp/commands.sh', script);
  await fresh.run('bash /tmp/commands.sh');
  expect(await fresh.run(LOOK)).toEqual(expected);
  expect((await fresh.run(`cat /tmp/work/${name}`)).stdout).toBe(session.desk.files()[0].text);
});
