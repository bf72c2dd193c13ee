import { expect, test } from 'vitest';
import { WORKER } from '../cluster/fixtures';
import { Headless } from './headless';

const run = async (command) => (await Headless.create({})).run(command);
const pressure = `lab node pressure ${WORKER}`;

test.each([
  [`${pressure} disk memory`, `node/${WORKER} is short of memory and disk\n`],
  [`${pressure} none`, `node/${WORKER} is short of nothing\n`],
  [`${pressure} disk >/dev/null; docker exec ${WORKER} df -h /var | grep -o '[0-9]*%.'  | tail -1`, '98% \n'],
  [
    `${pressure} disk >/dev/null; sleep 30; kubectl get pods -A --no-headers --field-selector spec.nodeName=${WORKER} | awk '{print $1, $4}'`,
    'kube-system Running\nkube-system Running\nloki Evicted\nmonitoring Evicted\n',
  ],
])('%s', async (command, stdout) => expect(await run(command)).toMatchObject({ stdout, stderr: '' }));

test.each([
  [pressure, 'usage: lab node pressure NAME'],
  ['lab node pressure nowhere disk', 'there is no node "nowhere"'],
  [`${pressure} cpu`, 'not "cpu"'],
  [`${pressure} disk none`, 'not "disk none"'],
])('%s is refused', async (command, message) =>
  expect(await run(command)).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(message) }),
);
