import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { formatMistake } from '../lesson/compile/mistakes';
import { withBrand } from './brand';
import { loadLessons } from './lessons';
import { copyLesson } from './new';
import { hiddenMistakes } from './preview/mistakes';
import { lessonsOf, PAGE, textOf, withFiles, withLessons, withoutBrokenSample } from './site';

const BUILT_IN = loadLessons('content').map(({ lesson }) => lesson);
const DAY_20 = BUILT_IN.find(({ id }) => id === 'day-20');

let scratch;
let folder;
const edit = (file, from, to) =>
  writeFileSync(join(folder, file), readFileSync(join(folder, file), 'utf8').replace(from, to));

beforeEach(() => {
  scratch = mkdtempSync(join(tmpdir(), 'adapting-'));
  folder = join(scratch, 'mine');
  cpSync('templates/lesson', folder, { recursive: true });
});
afterEach(() => rmSync(scratch, { recursive: true }));

describe('a copy', () => {
  it.each(BUILT_IN.map((lesson) => [lesson.id, lesson]))('of %s differs only in its id', (id, lesson) => {
    copyLesson('content', id, join(scratch, 'Our Copy'));
    const expected = JSON.stringify({ ...lesson, id: 'our-copy' }).replaceAll(`?lesson=${id}&`, '?lesson=our-copy&');
    expect(JSON.stringify(loadLessons(join(scratch, 'Our Copy'))[0].lesson)).toBe(expected);
  });

  it('links to its own steps, and still to other lessons', () => {
    const links = (id) =>
      `[a](?lesson=${id}&step=deploy) [b](?lesson=${id}) [c](?lesson=mine-2) [d](https://example.org/?lesson=mine)\n\n[e]: ?lesson=${id}\n`;
    appendFileSync(join(folder, 'steps/01-predict.md'), links('mine'));
    copyLesson(scratch, 'mine', join(scratch, 'copy'));
    expect(readFileSync(join(scratch, 'copy/steps/01-predict.md'), 'utf8')).toContain(links('copy'));
  });
});

it('tells serve of each unseen command that fails, at the line where it now stands', async () => {
  const shown = async () => (await hiddenMistakes(loadLessons(folder)[0])).map(formatMistake);
  expect(await shown()).toEqual([]);
  edit('lesson.yaml', 'setup:', 'setup:\n  - cat gone.txt');
  edit('steps/02-deploy.md', 'task:', 'start:\n  run: [kubectl get pod x]\ntask:');
  const expected = (line) => [
    `${join(folder, 'lesson.yaml')}:${line}: setup: the command fails: cat: gone.txt: No such file or directory`,
    `${join(folder, 'steps/02-deploy.md')}:5: start.run: the command fails: Error from server (NotFound): pods "x" not found`,
  ];
  expect(await shown()).toEqual(expected(8));
  edit('lesson.yaml', /^/, '# A comment\n');
  expect(await shown()).toEqual(expected(9));
});

describe('a site', () => {
  const lab = withFiles(new Map(), { [PAGE]: readFileSync('index.html', 'utf8'), 'course.html': '', 'course.js': '' });

  it('has the sample page only with every step that the page embeds', () => {
    const sampleWith = (...lessons) =>
      [...withoutBrokenSample(withLessons(lab, lessons)).keys()].filter((path) => path.startsWith('course'));
    expect(sampleWith(DAY_20)).toEqual(['course.html', 'course.js']);
    expect(sampleWith({ ...DAY_20, id: 'mine' })).toEqual([]);
    const page = readFileSync('public/course.html', 'utf8');
    const embedded = [...page.matchAll(/steps?="?([\w.-]+)/g)].flatMap(([, range]) => range.split('..'));
    expect(embedded).toContain('label-node');
    for (const id of embedded)
      expect(sampleWith({ ...DAY_20, steps: DAY_20.steps.filter((step) => step.id !== id) })).toEqual([]);
  });

  it('takes its title as text', () => {
    const page = textOf(withBrand(lab, { title: 'R&D </title> $1 $&' }), PAGE);
    expect(page).toContain('<title>R&amp;D &lt;/title&gt; $1 $&amp;</title>');
  });

  it('publishes no wrong answers and no other routes', () => {
    const routes = ({ steps }) => steps.flatMap(({ task }) => (task ? [...task.wrong, ...task.also] : []));
    expect(routes(DAY_20)).not.toEqual([]);
    expect(routes(lessonsOf(withLessons(lab, [DAY_20]))[0])).toEqual([]);
  });
});
