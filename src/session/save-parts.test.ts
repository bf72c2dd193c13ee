import { expect, it } from 'vitest';
import { pack, unpack } from '../base/pack';
import { loadLessons } from '../cli/lessons';
import { applyChange, changeOf } from '../protocol/save-parts';
import { openSession, saveOf } from './opening';
import { PartCache } from './part-cache';
import { decodeParts, encodeParts } from './save-parts';
import { runToEnd } from './testing';

const [{ lesson }] = loadLessons('content/playground');
const asJson = (value) => JSON.parse(JSON.stringify(value, (_, each) => (each instanceof Map ? [...each] : each)));

async function busySession() {
  const session = await openSession({ lesson: { ...lesson, cluster: { preset: '10' } } });
  await runToEnd(session, 'kubectl apply -f agent.yaml; sleep 100');
  await runToEnd(session, 'kubectl delete pod -n agents -l app=agent; echo "é\ud83d" > odd');
  session.writeFile('typed.txt', 'typed');
  return session;
}

it('gives back every row in its order, with Undo, also after a change', async () => {
  const [session, cache] = [await busySession(), new PartCache()];
  const first = await encodeParts(saveOf(session, false), cache);
  await runToEnd(session, 'kubectl label node --all a=b');
  await runToEnd(session, 'kubectl get nodes');
  const save = saveOf(session, true);
  const stored = applyChange(changeOf(await encodeParts(save, cache), first), first);
  expect(asJson(await decodeParts(stored, new PartCache()))).toEqual(asJson(save));
});

it('packs no table again that it has just read', async () => {
  const saved = await encodeParts(saveOf(await busySession(), false), new PartCache('first'));
  const cache = new PartCache('second');
  const again = await encodeParts(saveOf(await openSession({ lesson, saved }, cache), false), cache);
  expect(Object.keys(changeOf(again, saved).parts).length).toBeLessThan(Object.keys(saved.parts).length / 5);
});

it('keeps fewer steps of Undo where each is large, and always the last', async () => {
  const session = await openSession({ lesson });
  for (let count = 0; count < 10; count++) {
    for (const name of 'abc') session.workstation.fs.write(`/tmp/${name}`, String(count).repeat(1_000_000));
    await runToEnd(session, `touch ${count}`);
  }
  const { undo } = await decodeParts(await encodeParts(saveOf(session, false), new PartCache()), new PartCache());
  expect(undo.past.at(-1).label).toBe('touch 9');
  expect(undo.past.length).toBeLessThan(5);
});

it('refuses parts that are missing, or from a newer release', async () => {
  const saved = await encodeParts(saveOf(await busySession(), false), new PartCache());
  const withParts = (parts) => openSession({ lesson, saved: { ...saved, parts } });
  const { [saved.files[0]]: _, ...fewer } = saved.parts;
  await expect(withParts(fewer)).rejects.toThrow('is damaged');
  const index = JSON.parse(await unpack(saved.parts[saved.index]));
  const newer = await pack(JSON.stringify({ ...index, version: 2 }));
  await expect(withParts({ ...saved.parts, [saved.index]: newer })).rejects.toThrow('newer version');
});
