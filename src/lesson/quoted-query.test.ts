import { expect, test } from 'vitest';
import { compileLesson } from './compile/lesson';
import { tableMatches } from './quoted-query';
import { verifyLesson } from './verify';

const TABLE = [
  { labels: { __name__: 'up', pod: 'agent-b7x2k', node: 'a' }, value: 1 },
  { labels: { __name__: 'up', pod: 'a, "b"} 1', node: 'b' }, value: 1 },
];

test.each([
  ['up{pod="a, \\"b\\"} 1",node="b"}   1\nup{node="a", pod="agent-zzzzz"} 1', true],
  ['up{…}\t1\nup{node="a", …} 1', true],
  ['1\n1', false],
  ['…\nup{node="b", …} 1', true],
  ['up{node="b", …} 1', false],
  ['up{node="b", …} 1\nup{node="b", …} 1', false],
  ['up{node="b"} 1\n…', false],
  ['up{node="b", …} 0\n…', false],
  ['up{node="c", …} 1\n…', false],
  ['{node="b", …} 1\n…', false],
  ['nonsense\n…', false],
  ['Empty query result', false],
  ['', false],
])('the quote %j', (quote, matches) => expect(tableMatches(quote, TABLE)).toBe(matches));

test('an output block quotes the query before it, as the next scrape finds it', async () => {
  const CORDONED = 'count by (node) (kube_node_spec_unschedulable == 1)';
  const blocks = [
    ['promql', '1 / 0'],
    ['output', '{} +Inf'],
    ['promql', '1 + 1'],
    ['output', '2'],
    ['sh', 'kubectl cordon devops-cluster-worker'],
    ['promql', CORDONED],
    ['output', '{node="devops-cluster-worker"} 1'],
    ['promql', CORDONED],
    ['output', 'Empty query result'],
    ['sh', 'sleep 60; kubectl uncordon devops-cluster-worker'],
    ['promql', CORDONED],
    ['output', 'Empty query result'],
    // Format 1 has always let a query stand between a command and its output.
    ['sh', 'echo hello'],
    ['promql', CORDONED],
    ['output', 'hello'],
    ['promql', 'sum('],
    ['output', '{} 1'],
  ];
  const files = {
    'lesson.yaml': 'title: T\nsummary: S\n',
    'steps/01-only.md': `---\ntitle: T\n---\n${blocks.map(([kind, text]) => `~~~${kind}\n${text}\n~~~\n`).join('\n')}`,
  };
  const { lesson } = compileLesson('test', { paths: Object.keys(files), read: (file) => files[file] });
  expect((await verifyLesson(lesson)).problems).toMatchObject([
    {
      message: `the quoted output of \`${CORDONED}\` differs from its result:\n{node="devops-cluster-worker"} 1`,
      at: { type: 'output', text: 'Empty query result' },
    },
    { message: expect.stringContaining('the query `sum(` fails') },
  ]);
});
