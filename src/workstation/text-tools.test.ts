import { afterAll, expect, test, vi } from 'vitest';
import type { Headless } from './headless';

/** A fresh copy of the engine, as in a new worker, which gets just-bash once `download` has finished. */
async function newEngine(download: () => Promise<unknown>) {
  vi.resetModules();
  vi.doMock('../sh/tools/just-bash', async (original) => {
    await download();
    return original();
  });
  return (await import('./headless')).Headless;
}

// Test files share their modules.
afterAll(() => {
  vi.doUnmock('../sh/tools/just-bash');
  vi.resetModules();
});

const slowly = () => vi.fn(() => new Promise((resolve) => setTimeout(resolve, 50)));
const SCRIPT = `while true; do date | awk "{ print \\$4, rand(), systime() }"; sleep 1; done`;
const start = (lab: Headless) =>
  lab.run(`for name in a b; do kubectl run $name -n loki --image=busybox -- sh -c '${SCRIPT}'; done; sleep 10`);
const logs = async (lab: Headless) =>
  (await lab.run('sleep 3; kubectl logs -n loki a; kubectl logs -n loki b; date')).stdout;

test('a cluster starts and kubectl answers without just-bash', async () => {
  const download = slowly();
  const lab = await (await newEngine(download)).create();
  expect(await lab.run('kubectl get nodes | wc -l')).toMatchObject({ stdout: '4\n' });
  expect(download).not.toHaveBeenCalled();
});

test('the download changes nothing that containers print, nor does one during a restore', async () => {
  const first = await newEngine(slowly());
  const [waited, ready] = [await first.create(), await first.create()];
  await start(waited);
  await start(ready);
  const snapshot = waited.cluster.world.snapshot();
  const expected = await logs(ready);
  expect(expected).toMatch(/^(\d\d:\d\d:\d\d 0\.\d+ \d{10}\n){10}/);
  expect(await logs(waited)).toBe(expected);

  const download = slowly();
  const restored = await (await newEngine(download)).restore(snapshot);
  expect(download).toHaveBeenCalledOnce();
  expect(await logs(restored)).toBe(expected);
});

test('a failed download is reported, and the shell goes on', async () => {
  const lab = await (await newEngine(() => Promise.reject(new Error('offline')))).create();
  expect(await lab.run('echo a | grep a; echo $?')).toMatchObject({
    stdout: '126\n',
    stderr: expect.stringContaining('grep: the lab could not download this tool'),
  });
});
