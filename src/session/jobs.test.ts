import { expect, it } from 'vitest';
import { loadLessons } from '../cli/lessons';
import { encodeLink } from './link/link';
import { openSession } from './opening';
import { encodeSave } from './save';
import { linkOf } from './sharing';
import { runToEnd } from './testing';

const [{ lesson }] = loadLessons('content/day-20');

const job = (name, script, spec) =>
  `kubectl create job ${name} --image=busybox:1.36 --dry-run=client -o json -- sh -c '${script}' |
    jq '.spec += ${JSON.stringify(spec)}' | kubectl apply -f -`;
const START = [
  'kubectl create namespace lab; kubectl config set-context --current --namespace lab',
  job('done', 'echo hello', { ttlSecondsAfterFinished: 90 }),
  job('halfway', 'sleep 10', { completions: 4, completionMode: 'Indexed' }),
  job('failing', 'exit 1', { backoffLimit: 3 }),
  job('late', 'sleep 1000', { activeDeadlineSeconds: 40 }),
  'sleep 20',
].join('\n');
const REST = `kubectl logs job/done; sleep 15; kubectl get pods --no-headers | wc -l; sleep 120
  kubectl get jobs -o custom-columns=:.metadata.name,:.status.succeeded,:.status.failed,:.status.conditions[0].reason`;

it.each([
  ['a save', async (session) => ({ saved: await encodeSave(session.toSave()) })],
  ['a link', async (session) => ({ link: (await encodeLink(linkOf(session, false), 1850)).state })],
])('Jobs go on from %s as they would have', async (_, store) => {
  const session = await openSession({ lesson });
  await runToEnd(session, START);
  const reopened = await openSession({ lesson, ...(await store(session)) });
  const result = await runToEnd(reopened, REST);
  expect(result).toEqual(await runToEnd(session, REST));
  expect(result.stdout.trim().split(/\s+/).join(' ')).toBe(
    'hello 8 failing <none> 4 BackoffLimitExceeded halfway 4 <none> CompletionsReached late <none> 1 DeadlineExceeded',
  );
});
