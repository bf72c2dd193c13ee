import { expect, it } from 'vitest';
import { compileLesson } from '../lesson/compile/lesson';
import { openSession } from './opening';
import { encodeSave } from './save';
import { runToEnd, verdictOf } from './testing';

const stepWith = (checks, solution) =>
  `---\ntitle: T\ntask:\n  goal: G\n  checks: ${checks}\n---\n\`\`\`sh\n${solution}\n\`\`\`\n`;
const CREATE = 'kubectl create namespace a';
const files = {
  'lesson.yaml': 'title: T\nsummary: S\n',
  'steps/01-try.md': stepWith('[{ after: kubectl create configmap c -n a }]', CREATE),
  'steps/02-look.md': stepWith('[{ showed: nodes, printed: worker2 }]', 'kubectl get nodes'),
};
const { lesson } = compileLesson('test', { paths: Object.keys(files), read: (path) => files[path] });

async function leftWhileTrying(...commands) {
  const session = await openSession({ lesson });
  for (const command of commands) void session.run(command);
  await session.advance(Infinity, () => !session.terminal.commandLine);
  expect(session.judge().check).toMatchObject({ status: 'waiting', trying: true });
  return session;
}

it('a pass is not missed because the next command takes it back', async () => {
  const session = await leftWhileTrying(CREATE, 'kubectl delete namespace a --wait=false');
  expect((await verdictOf(session)).check.status).toBe('passed');
});

it.each([
  ['the next step', (session) => session.goToStep('look')],
  ['Undo', (session) => session.undo()],
  ['the next step and Prepare', (session) => (session.goToStep('look'), session.prepare())],
])('a pass is not missed because %s came first', async (_, leave) => {
  const session = await leftWhileTrying(CREATE);
  await leave(session);
  await verdictOf(session);
  expect(session.course.progress.try).toMatchObject({ taskPassed: true, passed: true });
});

it('a task that came done does not count after its trial, but does once the learner has done it again', async () => {
  const session = await openSession({ lesson, step: 'look' });
  session.goToStep('try');
  expect((await verdictOf(session)).check.message).toContain('does not count');
  void session.run('kubectl delete namespace a');
  await runToEnd(session, CREATE);
  expect((await verdictOf(session)).check.status).toBe('passed');
});

it('what a command read is in a save', async () => {
  const session = await openSession({ lesson });
  await runToEnd(session, 'kubectl get nodes');
  const reopened = await openSession({ lesson, saved: await encodeSave(session.toSave()) });
  reopened.goToStep('look');
  expect(reopened.judge().check.status).toBe('passed');
});
