import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { PNG } from 'pngjs';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { formatMistake } from '../lesson/compile/mistakes';
import { loadLessons } from './lessons';
import { withImages, withLessons } from './site';

const PICTURE = PNG.sync.write(new PNG({ width: 2, height: 2 }));
const svg = (attributes, within = '') => `<svg xmlns="http://www.w3.org/2000/svg" ${attributes}>${within}</svg>`;

let scratch;
beforeEach(() => void (scratch = mkdtempSync(join(tmpdir(), 'images-'))));
afterEach(() => rmSync(scratch, { recursive: true }));

function load(body, files = {}, settings = '') {
  const folder = join(scratch, 'mine');
  const all = { 'lesson.yaml': 'title: T\nsummary: S\n', 'steps/a.md': `---\ntitle: T\n${settings}---\n${body}` };
  for (const [path, content] of Object.entries({ ...all, ...files })) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  const [loaded] = loadLessons(folder);
  const worded = (mistakes) =>
    mistakes.map((mistake) => formatMistake(mistake).replace(join(folder, 'steps/a.md'), ''));
  return {
    ...loaded,
    shown: loaded.lesson.steps[0].body[0].children,
    mistakes: worded(loaded.imageMistakes),
    warnings: worded(loaded.imageWarnings),
  };
}

it.each([
  ['../images/a.png', 'images/a.png'],
  ['images/a.png', 'images/a.png'],
  ['/images/a.png', 'images/a.png'],
  ['./a.png', 'steps/a.png'],
  ['..\\images\\_a.png', 'images/_a.png'],
  ['Images/nodes.png', 'images/Nodes.PNG'],
  ['my nodes (1).png', 'my nodes (1).png'],
  ['my nodes.png "A title"', 'my nodes.png'],
  ['<my nodes.png>', 'my nodes.png'],
  ['my%20nodes.png', 'my nodes.png'],
  ['100% #1.png', '100% #1.png'],
  ['a.png?raw=true', 'a.png'],
  ['Schéma 9.41 AM.png', 'Sche\u0301ma 9.41\u202fAM.png'],
  ['a\\_b.png', 'a_b.png'],
  ['a.jpg', 'a.jpg'],
])('finds %j as %j', (written, path) => {
  const { shown, images, mistakes } = load(`![The *two* \`Pods\` &amp; more](${written})`, { [path]: PICTURE });
  expect(mistakes).toEqual([]);
  expect(shown).toEqual([{ type: 'image', text: 'The two Pods & more', src: expect.stringMatching(/\.png$/) }]);
  expect(images.get(shown[0].src)).toEqual(PICTURE);
});

describe('an image that cannot be shown', () => {
  it.each([
    [
      '![a](nodes.png)',
      { 'images/node.jpg': PICTURE },
      `is not in the lesson's folder: did you mean "images/node.jpg"?`,
    ],
    ['![a](../../a.png)', { '../a.png': PICTURE }, "is outside the lesson's folder"],
    ['![a](C:\\Pictures\\a.png)', {}, "is outside the lesson's folder"],
    ['![a](a.png)', { 'a.png': '<html><svg/></html>' }, 'is not a PNG, JPEG'],
    ['![a](a.pdf)', { 'a.pdf': '%PDF-1.7' }, 'is not a PNG, JPEG'],
    ['![a](a.svg)', { 'a.svg': '<svg width="1"/>' }, 'add xmlns='],
    ['![a](a.png)', { 'a.png': Buffer.concat([PICTURE], 2 ** 21 + 1) }, 'is larger than the limit of 2 MiB'],
    ['![](a.png)', { 'a.png': PICTURE }, 'needs words'],
  ])('%s is a mistake, and stays text (%#)', (markdown, files, cause) => {
    const { shown, images, mistakes } = load(`One\n${markdown}`, files);
    expect(mistakes).toEqual([expect.stringMatching(/^:5: the image /)]);
    expect(mistakes[0]).toContain(cause);
    expect(shown.map(({ text }) => text).join('')).toBe(`One ${markdown}`);
    expect(images.size).toBe(0);
  });

  it('is not fetched through a link out of the folder', () => {
    load('One', { '../other/a.png': PICTURE });
    symlinkSync(join(scratch, 'other/a.png'), join(scratch, 'mine/a.png'));
    symlinkSync(join(scratch, 'other'), join(scratch, 'mine/images'));
    const { images, mistakes } = load('![a](a.png)\n![a](images/a.png)');
    expect(mistakes).toEqual([
      ":4: the image a.png is a link to a file outside the lesson's folder: copy the file in",
      ':5: the image images/a.png is behind the link images: copy the file in',
    ]);
    expect(images.size).toBe(0);
  });

  it('is named by its line, wherever it stands', () => {
    const task = "task:\n  goal: '![a](x.png)'\n  checks: [ran: ls]\n  hints:\n    - |\n      ![a](x.png)\n";
    const quiz = "ask: A\noptions:\n  - { text: a, why: w, correct: true }\n  - { text: b, why: '![a](x.png)' }";
    const body = `| a |\n| - |\n| b |\n| ![a](x.png) |\n\n\`\`\`quiz\n${quiz}\n\`\`\`\n\`\`\`sh\nls\n\`\`\``;
    expect(load(body, {}, task).mistakes.map((line) => line.split(':')[1])).toEqual(['13', '19', '8', '4']);
  });

  it('from the web gets only a warning', () => {
    const { mistakes, warnings } = load('![a](https://example.com/a.png)');
    expect([mistakes, warnings]).toEqual([[], [expect.stringContaining(':4: an image must be a file')]]);
  });
});

describe('an SVG', () => {
  const published = (text) => String([...load('![a](a.svg)', { 'a.svg': text }).images.values()][0]);

  it('is published only as an image within another', () => {
    const text = `<?xml version="1.0"?><!-- <b> -->${svg('onload="a()"', '<script>a()</script>')}`;
    const [, encoded] = /^<svg [^>]*><image [^>]*base64,([^"]*)"\/><\/svg>$/.exec(published(text));
    expect(atob(encoded)).toBe(text);
    expect(published(text)).not.toContain('a()');
  });

  it.each([
    ['width="40" height="20px"', 40, 20],
    ['width="30pt" height="1in" viewBox="0 0 1 1"', 40, 96],
    ['width="100%" stroke-width="2" viewBox="-8,-8, 400 100"', 400, 100],
    ["height='50' viewBox='0 0 400 100'", 200, 50],
    ['', 300, 150],
  ])('with %j keeps its size', (attributes, width, height) => {
    expect(published(svg(attributes))).toContain(`width="${width}" height="${height}" viewBox`);
  });
});

it('ships only the images of the lessons that a site has', () => {
  const loaded = load('![a](a.png)', { 'a.png': PICTURE, 'unused.svg': svg('') });
  const imagesWith = (lessons) =>
    [...withLessons(withImages(new Map(), [loaded]), lessons).keys()].filter((path) => !path.startsWith('lessons/'));
  expect(imagesWith([loaded.lesson])).toEqual([loaded.shown[0].src]);
  expect(imagesWith([])).toEqual([]);
});
