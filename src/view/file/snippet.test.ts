import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { Headless } from '../../workstation/headless';
import { agentManifest, applying, patching } from '../fixtures';
import { insertSnippet } from './snippet';

const POD = 'spec.template.spec';
const FILE = agentManifest();
const SELECTOR = 'nodeSelector:\n  disk: ssd';
const tolerating = (...lines) => agentManifest({ podSpec: `tolerations:\n${lines.map((l) => `  ${l}`).join('\n')}` });

let empty;
beforeAll(async () => void (empty = (await Headless.create()).cluster));

function insert(text, path, snippet, { cluster = empty, subject } = {}) {
  const block = { type: 'snippet', file: 'agent.yaml', path, text: snippet };
  const change = insertSnippet(cluster, { text, namespace: 'default' }, block, subject);
  if (change.refusal) return change.refusal;
  expect(insertSnippet(cluster, { text: change.text, namespace: 'default' }, block, subject).hunks).toEqual([]);
  return change.text;
}

describe('a snippet, which a second time changes nothing', () => {
  it.each([
    ['adds a field', FILE, POD, SELECTOR, agentManifest({ podSpec: SELECTOR })],
    ['makes missing parents', FILE, `${POD}.nodeSelector`, 'disk: ssd', agentManifest({ podSpec: SELECTOR })],
    ['replaces a scalar', FILE, `${POD}.containers.0`, 'image: nginx', agentManifest({ image: 'nginx' })],
    ['merges by name', FILE, POD, 'containers:\n- name: main\n  image: nginx', agentManifest({ image: 'nginx' })],
    [
      'replaces a list of scalars',
      FILE,
      `${POD}.containers.0`,
      'command: [top]',
      FILE.replace("sleep, '100000'", 'top'),
    ],
    ['deletes a field', agentManifest({ podSpec: SELECTOR }), POD, 'nodeSelector: null', FILE],
    ['makes no parent to delete from', FILE, `${POD}.affinity`, 'nodeAffinity: null', FILE],
    ['fills an empty file', '# mine\n', '', 'kind: Pod', '# mine\nkind: Pod\n'],
    ['appends an item', tolerating('- key: a'), POD, 'tolerations: [{key: b}]', tolerating('- key: a', '- key: b')],
    [
      'mends a toleration',
      tolerating('- key: a', '  value: "true"', '  effect: NoSchedule'),
      POD,
      'tolerations: [{key: a, operator: Exists, effect: NoSchedule}]',
      tolerating('- key: a', '  effect: NoSchedule', '  operator: Exists'),
    ],
    [
      'tolerates one key with a second effect',
      tolerating('- key: a', '  effect: NoSchedule'),
      POD,
      'tolerations: [{key: a, effect: NoExecute}]',
      tolerating('- key: a', '  effect: NoSchedule', '- key: a', '  effect: NoExecute'),
    ],
  ])('%s', (_, text, path, snippet, expected) => expect(insert(text, path, snippet)).toBe(expected));

  it.each([
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['a byte order mark', (text) => `\ufeff${text}`],
    ['no last line end', (text) => text.trimEnd()],
    ['mixed line ends', (text) => text.replaceAll('\n', '\r\n').replace('\r\n', '\n')],
    ['other documents', (text) => `---\nkind: Namespace # first\n---\n${text}---\n# the end\n`],
  ])('keeps %s', (_, saved) => {
    expect(insert(saved(FILE), POD, SELECTOR)).toBe(saved(agentManifest({ podSpec: SELECTOR })));
    expect(insert(saved(FILE), `${POD}.containers.0`, 'tty: true')).toBe(
      saved(agentManifest({ container: 'tty: true' })),
    );
  });

  it('goes to the step’s DaemonSet, of several', () => {
    const other = agentManifest({ namespace: 'other' });
    expect(insert(`${other}---\n${FILE}`, POD, SELECTOR)).toContain('several objects');
    expect(insert(`${other}---\n${FILE}`, POD, SELECTOR, { subject: 'agents/agent' })).toBe(
      `${other}---\n${agentManifest({ podSpec: SELECTOR })}`,
    );
  });

  it.each([
    [agentManifest({ image: 'a: b' }), POD, 'First mend line 17'],
    [FILE, `${POD}.containers`, '`spec.template.spec.containers` holds a list'],
    [FILE, `${POD}.containers.2`, 'too few items'],
    [FILE, 'kind.x', '`kind` holds a single value'],
    ['words\n', '', 'does not hold a manifest'],
  ])('is refused with the cause: %#', (text, path, cause) => expect(insert(text, path, SELECTOR)).toContain(cause));

  it('keeps the file’s comment, whatever the fields', () => {
    const key = fc.constantFrom('a', 'b', 'constructor');
    const scalar = fc.constantFrom(1, 'no', 'a: b', null);
    const { map } = fc.letrec((tie) => ({
      named: fc.tuple(key, tie('map')).map(([name, rest]) => ({ name, ...rest })),
      value: fc.oneof({ maxDepth: 2 }, scalar, tie('map'), fc.uniqueArray(tie('named'), { selector: (i) => i.name })),
      map: fc.dictionary(key, tie('value'), { minKeys: 1, maxKeys: 2, noNullPrototype: true }),
    }));
    const yaml = (value) => stringify(value, { version: '1.1' });
    const property = fc.property(map, map, (file, fields) => {
      expect(insert(`# top\nkind: X\n${yaml(file)}`, '', yaml(fields))).toMatch(/^# top\nkind: X\n/);
    });
    fc.assert(property, { seed: 3, numRuns: 120 });
  });
});

describe('after `field: null`, Apply removes the field', () => {
  const selecting = agentManifest({ podSpec: SELECTOR });
  const nulled = agentManifest({ podSpec: 'nodeSelector: null' });
  const patched = [applying(FILE), patching({ nodeSelector: { disk: 'ssd' } })];

  it.each([
    ['that was applied', [applying(selecting)], selecting, FILE],
    ['that was patched in', patched, FILE, nulled],
    ['that was patched in and brought into the file', patched, selecting, nulled],
  ])('%s', async (_, commands, text, expected) => {
    const lab = await Headless.create();
    for (const command of ['kubectl create namespace agents', ...commands]) await lab.run(command);
    expect(insert(text, POD, 'nodeSelector: null', lab)).toBe(expected);
    await lab.run(applying(expected));
    expect(lab.cluster.api.get('DaemonSet', 'agents', 'agent').spec.template.spec.nodeSelector).toBeUndefined();
  });
});
