import { expect, test } from 'vitest';
import { compileLesson } from './compile/lesson';
import { verifyLesson } from './verify';

async function verify({ name = 'wanted', path = 'metadata' }) {
  const files = {
    'lesson.yaml': 'title: T\nsummary: S\n',
    'files/ns.yaml': 'apiVersion: v1\nkind: Namespace\nmetadata:\n  name: first\n',
    'steps/01-only.md': `---
title: T
focus: { file: ns.yaml }
task:
  goal: Make it.
  checks: [{ get: namespace/wanted }]
  solution: |
    ~~~sh
    kubectl create namespace wanted
    ~~~
  fileSolution: |
    ~~~yaml at=metadata
    name: ${name}
    ~~~

    ~~~sh
    kubectl apply -f ns.yaml
    ~~~
---
~~~yaml at=${path}
labels: { a: b }
~~~
`.replaceAll('~~~', '```'),
  };
  const { lesson } = compileLesson('test', { paths: Object.keys(files), read: (file) => files[file] });
  const { problems, routes } = await verifyLesson(lesson);
  return { routes, problems: problems.map(({ message }) => message) };
}

test('a fileSolution is one more route that must pass', async () => {
  expect(await verify({})).toEqual({ routes: 2, problems: [] });
  expect((await verify({ name: 'other' })).problems).toEqual([expect.stringContaining('fails after the fileSolution')]);
});

test('a snippet that has no place in its file is reported', async () => {
  expect((await verify({ path: 'kind' })).problems).toEqual([expect.stringContaining('cannot be inserted')]);
});
