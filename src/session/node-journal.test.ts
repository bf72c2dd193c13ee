import { expect, test } from 'vitest';
import { loadLessons } from '../cli/lessons';
import { encodeLink } from './link/link';
import { openSession } from './opening';
import { encodeSave } from './save';
import { linkOf } from './sharing';
import { runToEnd } from './testing';

const [{ lesson }] = loadLessons('content/playground');
const node = 'docker exec devops-cluster-worker';
const journal = async (session) => (await runToEnd(session, `${node} journalctl -u kubelet`)).stdout;

test("a node's journal follows Undo and a save, and a link keeps only the kubelet's state", async () => {
  const session = await openSession({ lesson });
  await runToEnd(
    session,
    `${node} sed -i '$a maxPods: 50' /var/lib/kubelet/config.yaml; ${node} systemctl restart kubelet; sleep 5`,
  );
  const before = await journal(session);
  await runToEnd(session, `${node} systemctl stop kubelet`);
  await session.undo();
  expect(await journal(session)).toBe(before);

  expect(await journal(await openSession({ lesson, saved: await encodeSave(session.toSave()) }))).toBe(before);
  const guest = await openSession({ lesson, link: (await encodeLink(linkOf(session, false), 2000)).state });
  expect([before, await journal(guest)].map((text) => text.match(/"Started kubelet"/g).length)).toEqual([2, 1]);
});
