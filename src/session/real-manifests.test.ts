// Manifests shaped like those of real agents, as a learner meets them in the editor and the terminal.

import { describe, expect, it } from 'vitest';
import { splitOffer } from '../base/offered-command';
import { loadLessons } from '../cli/lessons';
import { analyseFile } from '../view/file-analysis';
import { agentManifest } from '../view/fixtures';
import { openSession } from './opening';
import { Previewer } from './previewer';
import { encodeSave } from './save';
import type { Session } from './session';
import { runToEnd } from './testing';

const [{ lesson }] = loadLessons('content/playground');
const APPLY = 'kubectl apply -f agent.yaml';

const NEEDY = agentManifest({
  podSpec: `serviceAccountName: reader
volumes:
  - {name: settings, configMap: {name: settings}}
  - {name: tls, secret: {secretName: tls, items: [{key: ca.crt, path: ca}]}}
  - {name: extra, configMap: {name: extra, optional: true}}
  - {name: unused, configMap: {name: unused}}`,
  container: `args: ['--config=/etc/agent/main.conf']
env: [{name: KEY, valueFrom: {secretKeyRef: {name: tls, key: api-key}}}]
volumeMounts:
  - {name: settings, mountPath: /etc/agent}
  - {name: tls, mountPath: /tls}
  - {name: extra, mountPath: /extra}`,
  image: 'ghcr.io/vendor/agent:1',
}).replace(/ +command:.*\n/, '');

const crd = (kind: string, padding = ''): string => `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: ${kind.toLowerCase()}s.net.example.com}
spec:
  group: net.example.com
  scope: Cluster
  names: {kind: ${kind}, plural: ${kind.toLowerCase()}s}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        x-kubernetes-preserve-unknown-fields: true
${padding}---
`;
const NAMESPACE = 'apiVersion: v1\nkind: Namespace\nmetadata: {name: agents}\n---\n';

async function withFile(text: string): Promise<Session> {
  const session = await openSession({ lesson });
  session.writeFile('agent.yaml', text);
  session.attention.showFile('agent.yaml');
  return session;
}

const chunksOf = (session: Session) => session.transcript.entries.at(-1)!.chunks;
const notesOf = (session: Session) => chunksOf(session).flatMap(({ stream, text }) => (stream === 'note' ? text : []));
const offerOf = (session: Session) => splitOffer(chunksOf(session).at(-1)!.text.trimEnd()).command;
const adviceOf = (session: Session, conceal = false) =>
  analyseFile(session.cluster, { ...session.attention.draft!, conceal }).advice;

async function expectRollout(session: Session): Promise<void> {
  const { stdout } = await runToEnd(session, 'kubectl rollout status ds/agent -n agents --timeout=3m');
  expect(stdout).toContain('successfully rolled out');
}

describe('what a manifest needs first', () => {
  const CREATE = `kubectl create namespace agents &&
kubectl create serviceaccount reader -n agents &&
kubectl create configmap settings -n agents --from-literal=main.conf=placeholder &&
kubectl create secret generic tls -n agents --from-literal=ca.crt=placeholder --from-literal=api-key=placeholder`;

  it('is offered below a failed apply, as one command that also applies again', async () => {
    const session = await withFile(NEEDY);
    await runToEnd(session, APPLY);
    expect(offerOf(session)).toBe(`${CREATE} &&\n${APPLY}`);
    expect(await runToEnd(session, offerOf(session)!)).toMatchObject({ exitCode: 0, stderr: '' });
    expect(notesOf(session)).toEqual([]);
    await expectRollout(session);
  });

  it('is offered after an apply that succeeds and whose Pods cannot start', async () => {
    const session = await withFile(NAMESPACE + NEEDY);
    await runToEnd(session, APPLY);
    expect(offerOf(session)).toBe(CREATE.replace(/.*\n/, ''));
    await runToEnd(session, offerOf(session)!);
    await expectRollout(session);
  });

  it.each([
    ['that lacks its namespace', NEEDY, 6],
    ['that brings its namespace', NAMESPACE + NEEDY, 19],
  ])('is offered in the editor, for a file %s', async (_name, text, line) => {
    const session = await withFile(text);
    const [advice, ...others] = adviceOf(session);
    expect([advice?.line, others]).toEqual([line, []]);
    expect(await runToEnd(session, `${advice?.create} && ${APPLY}`)).toMatchObject({ exitCode: 0, stderr: '' });
    expect(adviceOf(session)).toEqual([]);
    await expectRollout(session);
  });

  it('puts no text of the file into the command that is not a name or a key', async () => {
    const session = await withFile(NEEDY.replace('reader', '"a; rm x"').replace('api-key', '"$(id)"'));
    expect(adviceOf(session)[0]?.create).toBe(
      CREATE.replace(/.*reader.*\n/, '').replace(' --from-literal=api-key=placeholder', ''),
    );
  });

  it('is not named while reasons are hidden', async () => {
    const [{ lesson: puzzles }] = loadLessons('content/not-on-every-node');
    const session = await openSession({ lesson: puzzles, step: puzzles.steps.find(({ conceal }) => conceal)!.id });
    session.writeFile('agent.yaml', NEEDY);
    session.attention.showFile('agent.yaml');
    expect(session.concealed).toBe(true);
    await runToEnd(session, APPLY);
    expect([notesOf(session), adviceOf(session, true)]).toEqual([[], []]);
  });
});

describe('kinds that are only stored', () => {
  const NODE = 'apiVersion: net.example.com/v1\nkind: Node\nmetadata: {name: devops-cluster-worker}\nspec: 7\n';

  it('get one note between them, and a kind that is refused names its objects once', async () => {
    const scaler = (name: string) =>
      `apiVersion: autoscaling/v2\nkind: HorizontalPodAutoscaler\nmetadata: {name: ${name}}\n---\n`;
    const hook =
      'apiVersion: admissionregistration.k8s.io/v1\nkind: ValidatingWebhookConfiguration\nmetadata: {name: a}\n';
    const session = await withFile(crd('Pool') + scaler('a') + crd('Range') + scaler('b') + hook);
    const { stderr } = await runToEnd(session, APPLY);
    expect(stderr).toBe('error: the kind "HorizontalPodAutoscaler" is not simulated in this lab: skipped "a", "b"\n');
    expect(notesOf(session)).toEqual([
      expect.stringContaining('do nothing here'),
      expect.stringContaining('kubectl scale'),
    ]);
  });

  it('count in a preview', async () => {
    const session = await withFile(crd('Node') + NODE);
    await runToEnd(session, `${APPLY}; ${APPLY}; sed -i 's/spec: 7/spec: 8/' agent.yaml`);
    const { stdout } = await runToEnd(session, 'lab preview -f agent.yaml');
    expect(stdout).toContain('Node.net.example.com devops-cluster-worker: configured');
  });

  it('stay apart from a built-in kind of the same name, and outlast a reload', async () => {
    const session = await withFile(crd('Node') + NODE);
    expect(adviceOf(session)).toEqual([]);
    await runToEnd(session, APPLY);
    expect(offerOf(session)).toBe(APPLY);
    await runToEnd(session, APPLY);
    const reopened = await openSession({ lesson, saved: await encodeSave(session.toSave()) });
    const custom = 'nodes.net.example.com devops-cluster-worker';
    expect((await runToEnd(reopened, `kubectl get ${custom} -o jsonpath={.spec}`)).stdout).toBe('7');
    for (const verb of ['describe', 'logs', 'cordon', 'drain', 'scale --replicas=1', 'rollout status', 'expose']) {
      const { stderr } = await runToEnd(reopened, `kubectl ${verb} ${custom.replace(' ', '/')}`);
      expect(stderr).not.toContain('the lab could not');
    }
    await runToEnd(reopened, `kubectl delete ${custom}; sleep 60`);
    expect(reopened.cluster.api.get('Node', undefined, 'devops-cluster-worker')?.spec.unschedulable).toBeUndefined();
    expect(reopened.cluster.api.podsOn('devops-cluster-worker')).toEqual(
      session.cluster.api.podsOn('devops-cluster-worker'),
    );
  });
});

it('previews and advises on a file of 700 kB', async () => {
  const fields = Array.from(
    { length: 300 },
    (_, at) => `          f${at}:\n            description: ${'word '.repeat(12)}\n`,
  );
  const crds = Array.from({ length: 24 }, (_, at) => crd(`Kind${at}`, `        properties:\n${fields.join('')}`));
  const text = crds.join('') + NAMESPACE + agentManifest({ podSpec: 'nodeSelector: {kubernetes.io/os: linus}' });
  expect(text.length).toBeGreaterThan(700_000);
  const session = await withFile(text);
  const [advice] = adviceOf(session);
  expect(text.split('\n')[advice!.line - 1]).toContain('linus');
  session.writeFile('agent.yaml', advice!.fix!.text);
  const previewer = new Previewer(session);
  const previewed = await session.trials.settled(() => previewer.of(session.attention.draft));
  expect(previewed?.beside('agents/agent').summary).toMatch(
    /create agents\/agent with 25 other objects and add 2 Pods/,
  );
});
