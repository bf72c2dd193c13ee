import { cpSync, mkdtempSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { check } from './check';
import { filesIn } from './files';
import { loadLessons } from './lessons';

let scratch;
let folder;
const load = () => loadLessons(folder)[0].lesson;
const edit = (file, change) => writeFileSync(join(folder, file), change(readFileSync(join(folder, file), 'utf8')));

beforeEach(() => {
  scratch = mkdtempSync(join(tmpdir(), 'lessons-'));
  folder = join(scratch, 'My First_Leçon');
  cpSync('templates/lesson', folder, { recursive: true });
});

afterEach(() => {
  vi.restoreAllMocks();
  rmSync(scratch, { recursive: true });
});

describe('files as people save them', () => {
  it("takes the id from the folder's name", () => {
    expect(load().id).toBe('my-first-lecon');
  });

  it.each([
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['CR', (text) => text.replaceAll('\n', '\r')],
    ['a byte order mark', (text) => `\uFEFF${text}`],
  ])('reads %s', (_, change) => {
    const plain = load();
    for (const file of filesIn(folder)) edit(file, change);
    expect(load()).toEqual(plain);
  });

  it('ignores what editors and systems leave', () => {
    const plain = load();
    for (const path of [
      'steps/01-a.md~',
      'steps/#01-a.md#',
      'steps/.01-a.md.swp',
      'files/a.yaml.bak',
      'files/Thumbs.db',
    ])
      writeFileSync(join(folder, path), '\0');
    symlinkSync('nowhere', join(folder, 'steps/.#01-a.md'));
    expect(load()).toEqual(plain);
  });

  it.each([
    ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'), 'is not UTF-8 text'],
    ['Latin-1', (text) => Buffer.from(`${text}# café\n`, 'latin1'), 'is not UTF-8 text'],
    ['a huge file', (text) => text.padEnd(2 ** 21), 'is larger than the limit of 1 MiB'],
  ])('names the cause for %s', (_, change, cause) => {
    edit('files/agent.yaml', change);
    expect(load).toThrow(`${join(folder, 'files/agent.yaml')}:1: ${cause}`);
  });

  it('asks for lesson.yml to be renamed', () => {
    renameSync(join(folder, 'lesson.yaml'), join(folder, 'lesson.yml'));
    expect(() => loadLessons(scratch)).toThrow('lesson.yml:1: rename this file to lesson.yaml');
  });

  it('publishes nothing from outside the folder', () => {
    writeFileSync(join(scratch, 'private'), 'private');
    symlinkSync(join(scratch, 'private'), join(folder, 'files/linked'));
    expect(load).toThrow("linked:1: is a link to a file outside the lesson's folder");
  });

  it('refuses two lessons with one id', () => {
    cpSync(folder, join(scratch, 'my-first-lecon'), { recursive: true });
    expect(() => loadLessons(scratch)).toThrow('has the id "my-first-lecon" too');
  });
});

describe('check points at the line', () => {
  const [DEPLOY, TOLERATE] = ['steps/02-deploy.md', 'steps/03-tolerate.md'];
  const NODES = 'cluster:\n  nodes: [{ name: Not A Name }]\nsetup:';

  it.each([
    ['lesson.yaml', 'create namespace', 'create namspace', 8, 'setup: the command fails'],
    ['lesson.yaml', 'setup:', NODES, 7, 'cluster: it cannot be built'],
    [DEPLOY, 'task:', 'start:\n  run:\n    - ls\n    - kubectl get pod x\ntask:', 7, 'start.run: the command fails'],
    [DEPLOY, 'agent created', 'agent made', 22, 'the quoted output'],
    [DEPLOY, 'Apply the manifest', '```sh\ncat nothing\n```\nApply', 16, '`cat nothing` fails'],
    [DEPLOY, 'Apply the manifest', '![a](a.png)', 16, "the image a.png is not in the lesson's folder"],
    [DEPLOY, 'says: no DaemonSet', 'says: other words', 12, 'the wrong answer'],
    [TOLERATE, 'runsOn: all', 'runsOn: [devops-cluster-worker]', 14, 'the check fails after the solution'],
    [TOLERATE, '  wrong:', '  also:\n    - ls\n  wrong:', 35, 'the route `ls` is refused'],
    [TOLERATE, 'needs:', 'needs:\n  - get: ns/default\n  - get: ns/none', 7, 'its own starting state'],
  ])('%s with %j as %j', async (file, from, to, line, cause) => {
    edit(file, (text) => text.replace(from, to));
    const printed = vi.spyOn(console, 'error').mockImplementation(() => {});
    vi.spyOn(console, 'log').mockImplementation(() => {});
    expect(await check([folder])).toBe(false);
    expect(printed.mock.calls[0][0]).toContain(`${join(folder, file)}:${line}: ${cause}`);
  });
});

describe('check warns, and does not fail', () => {
  const DEPLOY = 'steps/02-deploy.md';
  async function warningsAfter(from, to) {
    edit(DEPLOY, (text) => text.replace(from, to));
    const printed = vi.spyOn(console, 'error').mockImplementation(() => {});
    vi.spyOn(console, 'log').mockImplementation(() => {});
    expect(await check([folder], 'content')).toBe(true);
    return printed.mock.calls.map(([line]) => line.replace(join(folder, DEPLOY), ''));
  }

  it('of a file and a DaemonSet that are never there', async () => {
    expect(await warningsAfter('follow: logging/agent', 'follow: loging/agent\nfocus: { file: agent.yml }')).toEqual([
      ':4: warning: focus.file: this step has no file agent.yml',
      ':3: warning: follow: no step has the DaemonSet loging/agent',
    ]);
  });

  it('of links that lead nowhere', async () => {
    const links = '[a](?lesson=day20)\n\n- **[b](?lesson=my-first-lecon&steps=deploy..tolerat)**\n\nApply the';
    expect(await warningsAfter('Apply the', links)).toEqual([
      ':16: warning: the link ?lesson=day20 names no lesson: did you mean "day-20"?',
      ':18: warning: the link ?lesson=my-first-lecon&steps=deploy..tolerat names no step of "my-first-lecon": did you mean "tolerate"?',
    ]);
  });

  it('of an image from the web', async () => {
    expect(await warningsAfter('Apply the', '![a](https://example.com/a.png)')).toEqual([
      expect.stringContaining(':16: warning: an image must be a file'),
    ]);
  });

  it('of nothing that is there, or that the step makes', async () => {
    edit(DEPLOY, (text) => text.replace('task:', 'focus: { file: copy.yaml }\ntask:'));
    const links = ['playground', 'drill-1-4', 'day-20&step=tour'].map((id) => `[a](?lesson=${id})`).join(' ');
    expect(await warningsAfter('Apply the', `\`\`\`sh\ncp agent.yaml copy.yaml\n\`\`\`\n\n${links}`)).toEqual([]);
  });
});
