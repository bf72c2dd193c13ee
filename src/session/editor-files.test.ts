import { expect, it } from 'vitest';
import { loadLessons } from '../cli/lessons';
import { openSession } from './opening';
import { Publisher } from './publisher';
import { runToEnd } from './testing';

const { lesson } = loadLessons('content/playground')[0];

async function editing(command) {
  const session = await openSession({ lesson });
  const result = session.run(command);
  await session.advance(Infinity, () => session.editor.editing !== null);
  const close = async () => {
    session.editor.finishEditing();
    await session.advance(Infinity, () => !session.terminal.commandLine);
    return result;
  };
  return { session, editor: session.editor, close };
}

it.each([
  ['vi a', true],
  ['nano a', false],
  ['kubectl edit ns default', false],
  ['EDITOR=/usr/bin/vim kubectl edit ns default', true],
  ['EDITOR=vim KUBE_EDITOR=nano kubectl edit ns default', false],
])('%s asks for vim: %s', async (command, inVim) => {
  expect((await editing(command)).editor.inVim).toBe(inVim);
});

it('leaves a new file only if it was written', async () => {
  expect((await (await editing('vi a; ls a')).close()).exitCode).not.toBe(0);

  const { session, editor, close } = await editing('vi a; cat a');
  session.writeFile('a', 'one');
  expect([editor.hasChanges, editor.keptText]).toEqual([true, '']);
  editor.keepEdits();
  expect([editor.hasChanges, editor.keptText]).toEqual([false, 'one']);
  expect((await close()).stdout).toBe('one');
});

it('previews a kustomization by what it builds, and finds no fault with its text', async () => {
  const session = await openSession({ lesson });
  await runToEnd(session, 'kubectl apply -f agent.yaml; sleep 40');
  const [publisher, state] = [new Publisher(session), {}];
  const show = (text) => {
    session.writeFile('kustomization.yaml', text);
    session.attention.showFile('kustomization.yaml');
    return session.trials.settled(() => Object.assign(state, publisher.update({}).state));
  };
  const patch =
    'patches:\n- target:\n    kind: DaemonSet\n  patch: "[{op: add, path: /spec/minReadySeconds, value: 1}]"\n';
  const { diagram, analysis } = await show(`resources: [agent.yaml]\ncommonAnnotations: {a: b}\n${patch}`);
  expect(diagram.preview.summary).toMatch(/ and replace 2 Pods/);
  expect(analysis.advice).toEqual([]);
  expect((await show('resource: [agent.yaml]')).diagram.preview.refusal).toContain('unknown field "resource"');
});
