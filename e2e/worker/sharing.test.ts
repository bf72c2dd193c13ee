import { describe, expect, it } from 'vitest';
import { decodeLink } from '../../src/session/link/link';
import { decodeSave } from '../../src/session/save';
import { applyCommand, renameCommand } from '../../src/base/file-commands';
import { lessonNamed, WorkerLab } from './worker-lab';

const day20 = lessonNamed('day-20');
const playground = lessonNamed('playground');

const linkFrom = async ({ call }: WorkerLab, withProgress = false): Promise<string> =>
  (await call.share({ withProgress, room: 8000 }))!.state;

/** Every word that a link or a save holds. */
const wordsOf = (decoded: unknown): string =>
  JSON.stringify(decoded, (_, value: unknown) => (value instanceof Map ? [...value] : value));

async function opened(lesson: typeof day20, work: { link: string } | { saved: string }): Promise<WorkerLab> {
  const lab = await WorkerLab.open(lesson);
  await lab.call.open({ lesson, ...work });
  return lab;
}

const WAYS = [
  {
    way: 'a link',
    send: async (lab: WorkerLab) => ({ link: await linkFrom(lab) }),
    read: async (lab: WorkerLab) => decodeLink(await linkFrom(lab)),
  },
  {
    way: 'a file',
    send: async ({ call }: WorkerLab) => ({ saved: await call.shareAsFile() }),
    read: async ({ call }: WorkerLab) => decodeSave(await call.shareAsFile()),
  },
];

describe.each(WAYS)('$way for others', ({ send, read }) => {
  it('holds no pass, and nothing that was typed in the terminal', async () => {
    const lab = await WorkerLab.open(day20, 'namespace');
    await lab.run('export BEFORE=hunter2');
    await lab.call.prepare();
    await lab.run('kubectl create namespace agents; mkdir mine; cd mine');
    await lab.run('export TOKEN=hunter2; list=(hunter2); HOME=/hunter2; set -- hunter2; echo hunter2');
    await lab.run("alias a='echo hunter2'; f() { echo hunter2; }; unset HOME; HOME=/home/learner");
    await lab.run('kubectl exec -n kube-system ds/kube-proxy -- echo $TOKEN; kubectl get pod $TOKEN');
    expect(lab.state.progress.namespace).toMatchObject({ passed: true });
    expect(wordsOf(await read(lab))).not.toMatch(/hunter2|"(passed|taskPassed)"/);

    const guest = await opened(day20, await send(lab));
    expect(guest.log).toBe('');
    expect(guest.state.step).toMatchObject({
      check: { status: 'open', message: expect.stringContaining('came done') },
    });
    expect((await guest.call.complete('echo $HOM')).candidates).toHaveLength(1);
    expect(await guest.run('echo "[$TOKEN]" $HOME ${PWD##*/}; kubectl get ns agents -o name')).toBe(
      '[] /home/learner mine\nnamespace/agents\n',
    );
  });

  it('opens paused only if time was paused', async () => {
    const lab = await WorkerLab.open(playground);
    expect((await opened(playground, await send(lab))).state.clock.pace).toBe('paused');
    await lab.call.setPace('auto');
    const running = await opened(playground, await send(lab));
    expect(running.state.clock.pace).toBe('auto');
    await Promise.all([lab, running].map(({ call }) => call.setPace('paused')));
  });

  it('is of the past moment on show, as Resume from here would give it', async () => {
    const lab = await WorkerLab.open(day20, 'rolling-update');
    const start = lab.state.clock.now;
    await lab.run('kubectl set image ds/node-info -n agents node-info=busybox:1.37; sleep 200');
    await lab.call.goToStep('undo');
    await lab.run('echo later > later.txt');
    await lab.call.setPace(1);
    await lab.call.scrub(start + 50_000);
    const { pods } = lab;
    const guest = await opened(day20, await send(lab));
    expect(lab.state.clock.scrubbedTo).toBe(start + 50_000);
    expect(guest.state.clock).toMatchObject({ now: start + 50_000, pace: 'paused' });
    expect([guest.state.step?.id, guest.pods]).toEqual(['rolling-update', pods]);
    expect(new Set(pods.map(({ image }) => image)).size).toBe(2);

    await lab.call.setPace('paused');
    await lab.call.resumeFrom(start + 50_000);
    const look = 'ls; kubectl get pods -n agents; kubectl logs -n agents -l app=node-info --tail 3';
    expect(await guest.run(look)).toBe(await lab.run(look));
  });
});

it('a link shows the Pods that the sender saw, also in the middle of a burst of changes', async () => {
  const lab = await WorkerLab.open(playground);
  await lab.run('kubectl apply -f agent.yaml; sleep 30');
  const start = lab.state.clock.now;
  await lab.run('kubectl set image ds/agent -n agents agent=busybox:1.37; sleep 60');
  await lab.call.showPane('feed');
  const times = new Set(lab.state.feed!.map(({ at }) => at).filter((at) => at > start));
  expect(times.size).toBeGreaterThan(5);
  for (const at of times) {
    await lab.call.scrub(at);
    expect((await opened(playground, { link: await linkFrom(lab) })).pods).toEqual(lab.pods);
  }
});

it('a link to resume from is of the present, with its passes and variables', async () => {
  const lab = await WorkerLab.open(day20, 'namespace');
  const start = lab.state.clock.now;
  await lab.run('sleep 10');
  await lab.run('NAME=agents; kubectl create namespace $NAME');
  await lab.call.scrub(start + 5000);
  const later = await opened(day20, { link: await linkFrom(lab, true) });
  expect(later.state.progress.namespace).toMatchObject({ passed: true });
  expect(await later.run('kubectl get ns $NAME -o name')).toBe('namespace/agents\n');
});

it('Apply and Rename work whatever a file is called', async () => {
  const lab = await WorkerLab.open(playground);
  await lab.call.writeFile('decoy.yaml', 'not a manifest');
  const names = ['a,b.yaml', '"q".yaml', `it's, "so".yaml`, '-', '-n.yaml', '*.yaml', '[ab].yaml', ' a b ', '$x`y`'];
  for (const [index, name] of [...names, '=a.yaml', '~', '#1', 'a\\b', 'a\nb', 'é!.yaml', 'http:'].entries()) {
    await lab.call.writeFile('new', `apiVersion: v1\nkind: Namespace\nmetadata: { name: n${index} }\n`);
    expect(await lab.run(renameCommand('new', name)), name).toBe('');
    expect(await lab.run(applyCommand(name)), name).toBe(`namespace/n${index} created\n`);
  }
});
