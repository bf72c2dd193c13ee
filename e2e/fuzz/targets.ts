import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import type { Capped } from '../limits/capped';
import { expectNoFault } from '../limits/faults';
import type { Script } from '../limits/trials';
import { damaged, linkAround } from './damage';
import * as examples from './examples';
import { mutated, someDamage } from './text';

export type Target = (capped: Capped) => fc.IAsyncProperty<[unknown]>;

const quoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;
const fixture = (name: string): string => readFileSync(`src/session/fixtures/${name}`, 'utf8').trim();

function target<T>(inputs: fc.Arbitrary<T>, attempt: (capped: Capped, input: T) => Promise<unknown>): Target {
  return (capped) =>
    fc.asyncProperty(inputs as fc.Arbitrary<unknown>, async (input) => {
      await attempt(capped, input as T);
    });
}

/** Input goes in by the way that a learner's would, so that whatever acts on the result is tried too. */
function typed<T>(inputs: fc.Arbitrary<T>, script: (input: T) => Script): Target {
  return target(inputs, async (capped, input) =>
    expectNoFault(await capped.try('play', { patience: 10_000, ...script(input) })),
  );
}

function argument(inputs: string[], ...commands: string[]): Target {
  return typed(mutated(inputs), (text) => ({ commands: commands.map((start) => start + quoted(text)) }));
}

function spoiled(original: unknown): fc.Arbitrary<string> {
  const text = JSON.stringify(original);
  const reshaped = someDamage.map((damage) => JSON.stringify(damaged(original, damage)) ?? '');
  return fc.oneof(reshaped, reshaped, mutated([text]));
}

const LOOK = 'sleep 5; kubectl describe ds,pods,nodes -n agents; kubectl get pods,nodes -n agents -o wide';

const applied = (text: string): Script => ({
  files: { 'fuzz.yaml': text },
  commands: ['kubectl diff -f fuzz.yaml; kubectl apply -f fuzz.yaml; kubectl apply --server-side -f fuzz.yaml', LOOK],
});

const tampered = (as: 'save' | 'link'): Target =>
  target(fc.array(someDamage, { minLength: 1, maxLength: 2 }), (capped, damages) =>
    capped.try('openDamaged', { as, damages }),
  );

export const TARGETS: Record<string, Target> = {
  flags: typed(mutated(examples.KUBECTL), (line) => ({
    commands: [`kubectl ${line.split(' ').map(quoted).join(' ')}`],
  })),
  jsonpath: argument(examples.JSONPATH, 'kubectl get nodes -o jsonpath=', 'kubectl get nodes --sort-by='),
  templates: argument(examples.TEMPLATES, 'kubectl get nodes -o go-template='),
  selectors: argument(examples.SELECTORS, 'kubectl get pods -A --selector=', 'kubectl get pods -A --field-selector='),
  quantities: argument(
    examples.QUANTITIES,
    'kubectl set resources -n agents ds/agent --requests=memory=',
    'sleep 5; kubectl describe nodes; lab node add --cpu=',
  ),
  patches: typed(
    fc.constantFrom(...examples.PATCHES).chain(([type, patch]) => fc.tuple(fc.constant(type), spoiled(patch))),
    ([type, patch]) => ({ commands: [`kubectl patch -n agents ds agent --type=${type} -p ${quoted(patch)}`, LOOK] }),
  ),
  statuses: typed(
    fc.constantFrom(...examples.STATUSES).chain(([name, status]) => fc.tuple(fc.constant(name), spoiled({ status }))),
    ([name, patch]) => ({
      commands: [`kubectl patch -n agents ${name} --subresource=status --type=merge -p ${quoted(patch)}`, LOOK],
    }),
  ),
  yaml: typed(mutated([...examples.YAML, readFileSync('content/playground/files/agent.yaml', 'utf8')]), applied),
  manifests: typed(spoiled(examples.DAEMON_SET), applied),
  shell: typed(mutated(examples.SHELL), (script) => ({ commands: [script, ':'] })),
  promql: target(mutated(examples.QUERIES), (capped, text) => capped.try('query', { text, range: 60_000 })),
  scorm: target(mutated([fixture('scorm-1.txt')]), (capped, text) => capped.try('decodeSuspended', text)),
  'link-text': target(mutated([fixture('link-1.txt')]), (capped, text) => capped.try('decodeLink', text)),
  'link-bytes': target(fc.uint8Array({ maxLength: 300, size: 'max' }), (capped, bytes) =>
    capped.try('decodeLink', linkAround(bytes)),
  ),
  'save-text': target(mutated([fixture('save-1.json')]), (capped, text) => capped.try('decodeSave', text)),
  'link-contents': tampered('link'),
  'save-contents': tampered('save'),
};
