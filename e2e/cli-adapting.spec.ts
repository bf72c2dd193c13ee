import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { expect, labAt, PROGRAM, test } from './cli/program';
import { expectAccessible } from './support/axe';

const drawing = (width: number) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="40"><script>localStorage.ran = 1</script><rect width="9" height="9"/></svg>`;
const BRAND = ['--title', 'R&D School', '--logo', 'logo.svg'];

test('a copied lesson has its own images, language, title and logo', async ({ scratch, page }) => {
  expect(scratch.run('new', 'mine', '--from', 'own-cluster').status).toBe(0);
  writeFileSync(scratch.path('logo.svg'), drawing(80));
  writeFileSync(scratch.path('mine/Drei Knoten.svg'), drawing(120));
  appendFileSync(scratch.path('mine/lesson.yaml'), 'lang: de\n');
  writeFileSync(
    scratch.path('mine/steps/00-bild.md'),
    '---\ntitle: Ein Bild\npart: Anfang\n---\n![Drei Knoten](../drei knoten.svg)\n\n1. Eins\n\n```sh\nls\n```\n\n2. Zwei\n',
  );
  const server = await scratch.serve(`mine --port 0 --title "R&D School" --logo logo.svg`);
  const image = page.getByRole('img', { name: 'Drei Knoten' });
  const langOf = (element: Element) => element.closest('[lang]')!.getAttribute('lang');
  const lab = labAt(page, server.url);
  await lab.open('mine');

  await test.step('serve shows them', async () => {
    await expect(image).toHaveJSProperty('naturalWidth', 120);
    await expect(page).toHaveTitle(/^Ein Bild · .* · R&D School$/);
    await expect(page.getByRole('img', { name: 'R&D School' })).toHaveJSProperty('naturalWidth', 80);
    await expect(page.locator('ol', { hasText: 'Zwei' })).toHaveJSProperty('start', 2);
    expect(await page.getByText('Zwei').evaluate(langOf)).toBe('de');
    expect(await page.getByRole('article').getByRole('button', { name: /^Run/ }).evaluate(langOf)).toBe('en');
    await expectAccessible(page);
  });

  await test.step("the Embed dialog's SCORM command runs as it is shown", async () => {
    await lab.chooseFromMenu('Embed');
    await page.getByRole('combobox', { name: 'First step' }).selectOption('1');
    const command = (await page.getByText(/^npx daemonset-lab .*--steps/).textContent())!;
    scratch.shell(command.replace('npx daemonset-lab', `"${process.execPath}" "${PROGRAM}"`), scratch.path('mine'));
    expect(unzipSync(readFileSync(scratch.path('mine/mine.zip')))).toHaveProperty(['lessons/mine.json']);
  });

  await test.step('serve follows a changed image, and shows a failing setup', async () => {
    writeFileSync(scratch.path('mine/Drei Knoten.svg'), drawing(160));
    appendFileSync(scratch.path('mine/lesson.yaml'), 'setup: [cat gone.txt]\n');
    await expect(page.getByRole('alert').filter({ hasText: 'mistakes' })).toContainText(
      /lesson.yaml:\d+: setup: .*gone.txt: No such file/,
    );
    await expect(image).toHaveJSProperty('naturalWidth', 160);
  });

  const path = (await image.getAttribute('src'))!;
  await test.step('an SVG that is opened by itself runs no script', async () => {
    await page.goto(new URL(path, server.url).href);
    expect(await page.evaluate('localStorage.ran')).toBeUndefined();
  });

  await test.step('a site and a zip hold them, and no sample page', async () => {
    scratch.run('build', 'mine', '--out', 'site', '--no-built-in', ...BRAND);
    scratch.run('build', 'mine', '--out', 'a.zip', '--scorm', ...BRAND);
    const zip = unzipSync(readFileSync(scratch.path('a.zip')));
    const html = strFromU8(zip['index.html']);
    expect(html).toContain('<title>R&amp;D School</title>');
    for (const file of [path, /rel="icon" href=".\/([^"]+)" data-own/.exec(html)![1]]) {
      expect(zip[file]).toEqual(new Uint8Array(readFileSync(scratch.path(`site/${file}`))));
      expect(readFileSync(scratch.path('site/sw.js'), 'utf8')).toContain(`"${file}"`);
    }
    expect([existsSync(scratch.path('site/course.html')), 'course.html' in zip]).toEqual([false, false]);
  });
});
