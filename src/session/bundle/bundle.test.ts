import { describe, expect, it } from 'vitest';
import { loadLessons } from '../../cli/lessons';
import { plainLayout } from '../../cluster/bootstrap/presets';
import { Headless } from '../../workstation/headless';
import { bundleFiles } from './bundle';
import { withKindNames } from './node-names';
import { openSession } from '../opening';
import { share } from '../sharing';
import { runToEnd } from '../testing';

const [{ lesson }] = loadLessons('content/day-20');
const LOOK = "kubectl get ds node-info -n agents -o jsonpath='{.spec}{.status.numberReady}'";

const bundled = (session, scrubbedTo) => bundleFiles(session, { pace: 'paused', scrubbedTo });

/** Unpacks the bundle in /tmp/zip on a cluster with the nodes that kind would make, and runs both scripts. */
async function repeated(session) {
  const files = await bundled(session);
  const fresh = await Headless.create({ nodes: plainLayout(files['kind.yaml'].match(/role: worker/g).length) });
  const { fs } = fresh.workstation;
  for (const [path, text] of Object.entries(files)) {
    fs.makeDirectory(`/tmp/zip/${path}`.replace(/\/[^/]*$/, ''), { parents: true });
    fs.write(`/tmp/zip/${path}`, text);
  }
  expect(await fresh.run('bash /tmp/zip/setup.sh')).toMatchObject({ stderr: '', exitCode: 0 });
  return { files, fresh, outcome: await fresh.run('bash /tmp/zip/commands.sh') };
}

it('the bundle’s script repeats prepared steps, edits and commands, and leaves out what was undone', async () => {
  const session = await openSession({ lesson, step: 'rolling-update' });
  const [{ name, text }] = session.editor.files();
  session.writeFile(name, `${text.replace('32Mi', '48Mi')}# EOF $HOME 'quoted'`);
  await runToEnd(session, `kubectl apply -f ${name}; kubectl rollout status ds/node-info -n agents`);
  await runToEnd(session, 'kubectl delete namespace agents');
  await session.undo();
  const expected = await runToEnd(session, LOOK);
  await runToEnd(session, 'lab --help');

  const { files, fresh } = await repeated(session);
  expect(files['commands.sh']).toContain('# lab --help');
  expect(await fresh.run(LOOK)).toEqual(expected);
  expect((await fresh.run(`cat /tmp/zip/work/${lesson.directory}/${name}`)).stdout).toBe(
    session.editor.files()[0].text,
  );
});

it('the bundle’s script brings its own k, and lets the learner’s aliases work', async () => {
  const session = await openSession({ lesson });
  expect((await bundled(session))['commands.sh']).not.toContain('bin/k');
  await runToEnd(session, 'echo one | xargs k create namespace');
  await runToEnd(session, "alias make-namespace='kubectl create namespace'");
  await runToEnd(session, 'make-namespace two');

  const script = (await bundled(session))['commands.sh'];
  expect(script).toContain('shopt -s expand_aliases');
  const fresh = await Headless.create();
  fresh.workstation.fs.write('/tmp/commands.sh', script);
  expect((await fresh.run('bash /tmp/commands.sh')).stderr).toBe('');
  expect((await fresh.run('/tmp/bin/k get ns one two -o name')).stdout).toBe('namespace/one\nnamespace/two\n');
});

describe('after a cd', () => {
  const namespace = (name) => `apiVersion: v1\nkind: Namespace\nmetadata: { name: ${name} }\n`;
  const PLACES = [
    ['sub', 'mkdir "my dir" && cd "my dir"', `files/${lesson.directory}/my dir`],
    ['up', 'cd ../../..', 'files'],
    ['tilde', 'cd; mkdir other; cd ~/other', 'files/other'],
    ['temporary', 'cd /tmp', 'tmp'],
    ['spelt-out', `cd /home/learner/other && cd '/home/learner' && cd "/home/learner/other"`, 'files/other'],
    ['left-out', 'mkdir deep; cd deep; lab --help', 'files/other/deep'],
  ];
  async function wander(session) {
    for (const [name, command] of PLACES) {
      await runToEnd(session, command);
      session.writeFile(`${name}.yaml`, namespace(name));
      await runToEnd(session, `kubectl apply -f ${name}.yaml`);
    }
  }
  const CREATED = PLACES.map(([name]) => `namespace/${name} created\n`).join('');

  it('the script finds every file, leaves the real home folder alone, and can be run again', async () => {
    const session = await openSession({ lesson });
    await wander(session);
    const { files, fresh, outcome } = await repeated(session);
    expect(outcome).toMatchObject({ stdout: expect.stringContaining(CREATED), stderr: '' });
    expect((await fresh.run('ls ~')).stdout).toBe('');
    for (const [name, , folder] of PLACES) expect(files[`${folder}/${name}.yaml`]).toBe(namespace(name));
    expect(files[`files/${lesson.directory}/node-info.yaml`]).toBe(lesson.files['node-info.yaml']);
    expect(Object.keys(files).join()).not.toContain('.kube');
    expect((await fresh.run('bash /tmp/zip/commands.sh')).stdout).toContain(CREATED.replaceAll('created', 'unchanged'));
  });

  it('the script for a link’s cluster starts from its files, in its folder', async () => {
    const sender = await openSession({ lesson });
    await wander(sender);
    const { state } = await share(sender, { pace: 1 }, { room: 8000, withProgress: false });
    const session = await openSession({ lesson, link: state });
    await runToEnd(session, 'cat left-out.yaml ../tilde.yaml /tmp/temporary.yaml');
    expect((await repeated(session)).outcome.stdout).toBe(['left-out', 'tilde', 'temporary'].map(namespace).join(''));
  });

  it('a here-document keeps its text', async () => {
    const session = await openSession({ lesson });
    await runToEnd(session, "cat <<'END' > /home/learner/note\nit's /home/learner\nEND");
    const { fresh } = await repeated(session);
    expect((await fresh.run('cat /tmp/zip/work/note')).stdout).toBe("it's /home/learner\n");
  });
});

it('nodes are labelled and tainted under the names that kind gives them', async () => {
  const session = await openSession({ lesson });
  for (const command of [
    'kubectl label node devops-cluster-worker gone=yes',
    'lab node remove devops-cluster-worker',
    'lab node add gpu --label pool=gpu --taint gpu:NoSchedule',
    'lab node add devops-cluster-worker7 --label pool=edge',
    'kubectl label node gpu gpu=gpu; kubectl label node devops-cluster-worker2 pool=old',
  ])
    await runToEnd(session, command);
  const { files, fresh } = await repeated(session);
  const columns =
    '.metadata.name,:.metadata.labels.pool,:.metadata.labels.gpu,:.metadata.labels.gone,:.spec.taints[*].key';
  const { stdout } = await fresh.run(`kubectl get nodes -l pool --no-headers -o 'custom-columns=:${columns}'`);
  expect(stdout.replaceAll('<none>', '-').replace(/ +/g, ' ').split('\n')).toEqual([
    'devops-cluster-worker gpu gpu - gpu',
    'devops-cluster-worker2 old - - -',
    'devops-cluster-worker3 edge - - -',
    '',
  ]);
  expect(files['README.md']).toContain('`gpu` is `devops-cluster-worker`');
});

it.each([
  'kubectl drain NODE --ignore-daemonsets; kubectl create namespace gpu',
  'kubectl taint nodes NODE gpu:NoSchedule gpu- && kubectl describe node/NODE | grep gpu',
  'kubectl get pods -n gpu --field-selector spec.nodeName=NODE; kubectl get nodes -l gpu',
  'docker exec -it "NODE" ls',
  'name: gpu\nnodeSelector: { kubernetes.io/hostname: NODE, pool: gpu }',
])('a node’s name is changed only where it is a node’s: %s', (text) => {
  expect(withKindNames(text.replaceAll('NODE', 'gpu'), new Map([['gpu', 'NODE']]))).toBe(text);
});

it('the bundle is of the past moment on show', async () => {
  const session = await openSession({ lesson });
  await runToEnd(session, 'echo early > early; sleep 10');
  const then = session.cluster.world.now + 5000;
  await runToEnd(session, 'sleep 10');
  await runToEnd(session, 'echo late > late');
  const files = await bundled(session, then);
  expect(files[`files/${lesson.directory}/early`]).toBe('early\n');
  expect(`${Object.keys(files).join()}${files['commands.sh']}`).not.toMatch(/\blate\b/);
});
