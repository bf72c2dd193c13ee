import { expect, it } from 'vitest';
import { loadLessons } from '../cli/lessons';
import { agentManifest, applying } from '../view/fixtures';
import { openSession } from './opening';
import { encodeSave } from './save';
import { runToEnd } from './testing';

const [{ lesson }] = loadLessons('content/day-20');
const PROXY = 'kube-system/kube-proxy';

async function withFile(text = agentManifest()) {
  const session = await openSession({ lesson: { ...lesson, steps: [] } });
  session.writeFile('agent.yaml', text);
  session.attention.showFile('agent.yaml');
  return session;
}

it('puts the step’s subject before the file’s and the last touched', async () => {
  const session = await openSession({ lesson, step: 'deploy' });
  session.writeFile('agent.yaml', agentManifest());
  session.attention.showFile('agent.yaml');
  await runToEnd(session, 'kubectl rollout restart ds/kube-proxy -n kube-system');
  expect(session.attention.subject).toBe('agents/node-info');
});

it('puts the file’s before the last touched', async () => {
  const session = await withFile();
  await runToEnd(session, applying(agentManifest({ namespace: 'kube-system' })));
  expect(session.attention.subject).toBe('agents/agent');
  session.attention.showFile(null);
  expect(session.attention.subject).toBe('kube-system/agent');
});

it('stays with a file that cannot be read, also after a reload', async () => {
  const session = await withFile();
  session.writeFile('agent.yaml', agentManifest({ spec: 'a: [' }));
  expect(session.attention.subject).toBe('agents/agent');
  const reopened = await openSession({ lesson: session.lesson, saved: await encodeSave(session.toSave()) });
  reopened.attention.showFile('agent.yaml');
  expect(reopened.attention.subject).toBe('agents/agent');
});

it('holds a choice through a reload, until the learner edits', async () => {
  const session = await withFile();
  session.attention.pick(PROXY);
  session.attention.pickBeside('kube-system/coredns');
  const reopened = await openSession({ lesson: session.lesson, saved: await encodeSave(session.toSave()) });
  reopened.attention.showFile('agent.yaml');
  expect(reopened.attention.subject).toBe(PROXY);
  reopened.writeFile('agent.yaml', agentManifest({ image: 'busybox:1.37' }));
  expect(reopened.attention).toMatchObject({ subject: 'agents/agent', beside: 'kube-system/coredns' });
});

it('holds a choice until the next step', async () => {
  const session = await openSession({ lesson, step: 'deploy' });
  session.attention.pick(PROXY);
  session.goToStep('deploy');
  expect(session.attention.subject).toBe(PROXY);
  session.goToStep('logs');
  expect(session.attention.subject).toBe('agents/node-info');
});
