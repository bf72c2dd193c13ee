import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { expectAccessible } from './support/axe';
import { runIn, test } from './support/host';
import { expect } from './support/test';

const ENVELOPE = { protocol: 'daemonset-lab', version: 1 };
const SOLVE = 'kubectl create namespace agents';
const iframe = (src: string, attributes = 'width="1200" height="620"') =>
  `<iframe src="${src}" ${attributes}></iframe>`;

test('an iframe in a narrow sandboxed column completes a step, tells its host, and takes no focus', async ({
  host,
  page,
  baseURL,
}) => {
  const src = `${baseURL}?lesson=day-20&steps=namespace..manifest&theme=dark&accent=ffaa00`;
  const sandbox = 'width="600" height="900" sandbox="allow-scripts allow-same-origin"';
  await host.show(`<input autofocus><div style="height:900px"></div>${iframe(src, sandbox)}`);
  const frame = page.frameLocator('iframe');
  await expect.poll(host.heard).toContainEqual(expect.objectContaining({ ...ENVELOPE, event: 'ready' }));
  await expect.poll(host.heard).toContainEqual({ subject: 'lti.frameResize', height: expect.any(Number) });
  await expect(page.locator('input')).toBeFocused();
  expect(await page.evaluate('scrollY')).toBe(0);
  await expect(frame.locator('html')).toHaveAttribute('data-theme', 'dark');
  await expect(frame.getByRole('button', { name: /Step 1 of 2/ })).toHaveCSS('visibility', 'visible');

  await frame.getByRole('button', { name: 'Show solution' }).click();
  await runIn(frame, SOLVE);
  const detail = {
    step: 'namespace',
    solutionShown: true,
    passed: ['namespace'],
    total: 2,
    score: 50,
    complete: false,
  };
  await expect
    .poll(host.heard)
    .toContainEqual({ ...ENVELOPE, event: 'step-completed', detail: expect.objectContaining(detail) });
  await expect(frame.getByRole('button', { name: 'Next', exact: true })).toHaveCSS(
    'background-color',
    'rgb(255, 170, 0)',
  );

  await frame.getByRole('button', { name: /^devops-cluster-worker2/ }).click();
  await frame.getByRole('textbox', { name: 'New label' }).fill('disk=ssd');
  await frame.getByRole('textbox', { name: 'New label' }).press('Enter');
  await expect(frame.getByRole('log')).toContainText('node/devops-cluster-worker2 labeled');
});

test('the element loads in view, takes calls, reports, and keeps apart from its neighbour', async ({
  host,
  page,
  baseURL,
}) => {
  const element = '<daemonset-lab lesson="day-20" steps="namespace"></daemonset-lab>';
  await host.show(`<script src="${baseURL}daemonset-lab.js"></script>${element}<div style="height:3000px"></div>${element}
    <script>
      [first, second] = document.querySelectorAll('daemonset-lab'); events = [];
      for (const name of ['ready', 'step-completed', 'lesson-completed'])
        first.addEventListener(name, ({ detail }) => events.push([name, detail.score]));
    </script>`);
  await expect.poll(() => page.evaluate('events')).toEqual([['ready', 0]]);
  await expect(page.locator('iframe')).toHaveCount(1);

  expect(await page.evaluate(`first.run('${SOLVE}')`)).toEqual({
    stdout: 'namespace/agents created\n',
    stderr: '',
    exitCode: 0,
  });
  await expect
    .poll(() => page.evaluate('events'))
    .toEqual([
      ['ready', 0],
      ['step-completed', 100],
      ['lesson-completed', 100],
    ]);
  const exitCodeOn = (lab: string) =>
    page.evaluate(`${lab}.run('kubectl get namespace agents').then((r) => r.exitCode)`);
  expect(await exitCodeOn('second')).toBe(1);

  await page.evaluate('first.getState().then((state) => second.setState(state))');
  await page.evaluate('first.reset()');
  expect([await exitCodeOn('first'), await exitCodeOn('second')]).toEqual([1, 0]);
  expect(await page.evaluate('first.getResult()')).toMatchObject({ passed: [], complete: false });
  await expect(page.evaluate(`first.goToStep('undo')`)).rejects.toThrow('no step "undo"');
  await expect(page.evaluate(`second.setState('{}')`)).rejects.toThrow('damaged');
  expect(await exitCodeOn('second')).toBe(0);
});

test('the lab obeys its parent alone, and only messages of the right shape', async ({ host, page, baseURL }) => {
  const run = (id: number, args: unknown, version = 1) =>
    JSON.stringify({ ...ENVELOPE, version, id, method: 'run', args });
  await host.show(`${iframe(`${baseURL}?lesson=playground`)}<iframe srcdoc="Another widget"></iframe>`);
  await expect.poll(host.heard).toContainEqual(expect.objectContaining({ event: 'ready' }));
  const neighbour = page.frames().find((frame) => frame.url() === 'about:srcdoc')!;
  await neighbour.evaluate(`parent.frames[0].postMessage(${run(1, ['echo neighbour'])}, '*')`);
  for (const message of ['null', '"run"', run(2, [{}]), run(3, ['echo future'], 2), run(4, ['echo parent'])])
    await page.evaluate(`frames[0].postMessage(${message}, '*')`);

  await expect
    .poll(async () => (await host.heard()).filter((message) => 'id' in message))
    .toEqual([
      { ...ENVELOPE, id: 2, error: 'run takes one string.' },
      { ...ENVELOPE, id: 3, error: expect.stringContaining('version 1') },
      { ...ENVELOPE, id: 4, result: { stdout: 'parent\n', stderr: '', exitCode: 0 } },
    ]);
  await expect(page.frameLocator('iframe >> nth=0').getByRole('log')).not.toContainText('neighbour');
});

test('the diagram, or the editor with it, can be embedded alone', async ({ host, page, baseURL }) => {
  const src = `${baseURL}?lesson=day-20&step=toleration&panes=`;
  await host.show(
    iframe(`${src}diagram`, 'width="600" height="420"') + iframe(`${src}editor`, 'width="600" height="780"'),
  );
  const [figure, editing] = [page.frameLocator('iframe >> nth=0'), page.frameLocator('iframe >> nth=1')];
  await expect(figure.getByRole('region', { name: 'Cluster diagram' })).toContainText('is not tolerated');
  await expect(figure.getByRole('region')).toHaveCount(1);
  await editing.getByRole('button', { name: 'Apply' }).click();
  await expect(editing.getByRole('status', { name: 'Last command' })).toContainText(
    'daemonset.apps/node-info unchanged',
  );
  await expect(editing.getByRole('region', { name: 'Lesson' })).toHaveCount(0);
});

test('a stricter sandbox names the missing permission', async ({ host, page, baseURL }) => {
  const sandboxes = ['allow-scripts', 'allow-same-origin', ''];
  await host.show(sandboxes.map((allowed) => iframe(`${baseURL}?lesson=day-20`, `sandbox="${allowed}"`)).join(''));
  const inView = await Promise.all(
    page
      .mainFrame()
      .childFrames()
      .map((frame) => frame.evaluate(() => document.elementFromPoint(30, 30)!.textContent)),
  );
  const [noOrigin, noScripts] = [/lacks the permission allow-same-origin/, /needs JavaScript.*allow-scripts/s];
  expect(inView).toEqual([noOrigin, noScripts, noScripts].map((words) => expect.stringMatching(words)));
});

test('a browser with no popovers is told that it is too old, and nothing else', async ({ lab: { page } }) => {
  await page.addInitScript('delete HTMLElement.prototype.showPopover');
  const lessons: string[] = [];
  page.on('request', (request) => request.url().includes('/lessons/') && lessons.push(request.url()));
  await page.goto('?lesson=day-20');
  await expect(page.getByRole('alert')).toHaveText(/too old.*Safari 17/);
  expect(lessons).toEqual([]);
});

const ELEMENT = `<script>
  lab = document.querySelector('daemonset-lab'); failures = [];
  lab.addEventListener('failed', ({ detail }) => failures.push(detail.message));
</script>`;
const optionsOf = (page: Page) => Object.fromEntries(new URL(page.frames()[1]!.url()).searchParams);

test('a new theme or accent restyles the element’s lab, which keeps its page and its storage', async ({
  host,
  page,
  baseURL,
}) => {
  const show = (style: string) =>
    host.show(`<script src="${baseURL}daemonset-lab.js"></script>
      <daemonset-lab lesson="day-20" steps="namespace" ${style}></daemonset-lab>${ELEMENT}`);
  await show('theme="dark" accent="ffaa00"');
  await page.evaluate(`lab.run('${SOLVE}')`);
  const id = '/page.html 0 lesson=day-20&steps=namespace';
  expect(optionsOf(page)).toMatchObject({ id, formerId: `${id}&theme=dark&accent=ffaa00` });

  const html = page.frameLocator('iframe').locator('html');
  await html.evaluate((root) => root.setAttribute('data-same-page', ''));
  await page.evaluate(`lab.setAttribute('theme', 'light'); lab.setAttribute('accent', '800080')`);
  await expect(html).toHaveAttribute('data-theme', 'light');
  await expect(html).toHaveCSS('--accent', 'rgb(128 0 128)');
  await page.evaluate(`lab.removeAttribute('accent')`);
  await expect(html).toHaveCSS('--accent', '#2458d3');
  await expect(html).toHaveAttribute('data-same-page');
  await expect.poll(() => page.evaluate('lab.getResult()')).toMatchObject({ score: 100 });

  await show('');
  expect(await page.evaluate('lab.getResult()')).toMatchObject({ score: 100 });
});

test('the element fails where no lab answers, and gives the first release the id that it knows', async ({
  host,
  page,
  baseURL,
}) => {
  await page.clock.install();
  await host.show(`<script src="${baseURL}daemonset-lab.js"></script>
    <daemonset-lab src="missing/" theme="dark"></daemonset-lab>${ELEMENT}`);
  const refusal = page.evaluate('lab.getResult().catch(({ message }) => message)');
  await expect(page.locator('iframe[data-loaded]')).toBeAttached();
  await page.clock.fastForward(5000);
  expect(await refusal).toBe(`No lab answered at ${host.origin}/missing/`);
  await page.evaluate(`lab.setAttribute('src', 'http://')`);
  expect(await page.evaluate('failures')).toEqual([await refusal, 'The attribute src is not an address.']);

  host.files.set(
    'first.html',
    `<script>onmessage = ({ data }) => parent.postMessage(
      { ...data, ...(data.method === 'setStyle' ? { error: 'The methods are…' } : { result: location.search }) })</script>`,
  );
  await page.evaluate(`lab.setAttribute('src', 'first.html')`);
  const query = new URLSearchParams(await page.evaluate<string>('lab.getState()'));
  expect(query.get('id')).toBe('/page.html 0 theme=dark&lesson=playground');
});

test('a link in an embedded lesson moves within its steps, or opens a new tab', async ({
  lab,
  host,
  page,
  baseURL,
}) => {
  const lesson = await lab.fetchLesson('day-20');
  const links = { inside: 'day-20&step=manifest', other: 'playground&nodes=2', absent: 'absent' };
  lesson.steps.find(({ id }) => id === 'namespace')!.body = Object.entries(links).map(([text, query]) => ({
    type: 'paragraph',
    children: [{ type: 'link', href: `?lesson=${query}`, children: [{ type: 'text', text }] }],
  }));
  await page.route('**/lessons/day-20.json', (route) => route.fulfill({ json: lesson }));
  const src = `${baseURL}?lesson=day-20&steps=namespace..manifest&theme=dark`;
  await host.show(['id=frame', 'scorm=1', 'id=home&home=1'].map((more) => iframe(`${src}&${more}`)).join(''));
  const link = (frame: number, name: string) => page.frameLocator(`iframe >> nth=${frame}`).getByRole('link', { name });

  for (const embedded of [0, 1]) await expect(link(embedded, 'other')).toHaveAttribute('target', '_blank');
  await expect(link(1, 'absent')).toHaveCount(0);
  await expect(link(2, 'other')).toHaveAttribute('href', /\?lesson=playground&theme=dark&id=home&home=1&nodes=2$/);
  await link(0, 'inside').click();
  await expect(page.frameLocator('iframe >> nth=0').getByRole('button', { name: /Step 2 of 2/ })).toBeVisible();
  expect(optionsOf(page)).toMatchObject({ id: 'frame' });
});

function blockStorage(): void {
  for (const name of ['localStorage', 'sessionStorage', 'indexedDB'])
    Object.defineProperty(window, name, {
      get() {
        throw new DOMException('Access is denied', 'SecurityError');
      },
    });
}

test('with storage blocked, a pasted link resumes in the frame, which goes on reporting', async ({
  host,
  page,
  baseURL,
}) => {
  await page.addInitScript(blockStorage);
  const src = `${baseURL}?lesson=day-20&steps=namespace..manifest`;
  const show = () => host.show(iframe(src, 'width="1200" height="620" sandbox="allow-scripts allow-same-origin"'));
  const frame = page.frameLocator('iframe');
  const press = (name: string) => frame.getByRole('button', { name, exact: true }).click();
  await show();
  await runIn(frame, SOLVE);
  await press('Next');
  await press('Get a link to resume from');
  await expect(frame.getByRole('dialog')).toContainText('paste the link under More, Saved work');
  const link = await frame.getByRole('textbox', { name: 'Link' }).inputValue();

  await show();
  await press('More');
  await press('Saved work');
  const field = frame.getByRole('textbox', { name: 'Link to resume from' });
  await field.fill(link.slice(0, -20));
  await press('Resume');
  await expect(frame.getByRole('dialog').getByRole('alert')).toContainText('link');
  await field.fill(link);
  await field.press('Enter');
  await expect(frame.getByRole('button', { name: /Step 2 of 2/ })).toBeVisible();
  expect(await runIn(frame, 'kubectl get namespace agents')).toContain('Active');
  await frame.getByRole('button', { name: /^None/ }).click();
  await expect.poll(host.heard).toContainEqual(expect.objectContaining({ event: 'lesson-completed' }));
});

test('in a reveal.js deck, with storage blocked, a slide keeps its lab', async ({ host, page, baseURL }) => {
  await page.addInitScript(blockStorage);
  for (const name of ['reveal.js', 'reveal.css'])
    host.files.set(name, readFileSync(`node_modules/reveal.js/dist/${name}`));
  await host.show(`<link rel="stylesheet" href="reveal.css"><div class="reveal"><div class="slides">
    <section><iframe data-src="${baseURL}?lesson=day-20&step=namespace" width="950" height="640"></iframe></section>
    <section>Questions?</section></div></div><script src="reveal.js"></script><script>Reveal.initialize({ transition: 'none' })</script>`);
  const frame = page.frameLocator('iframe');
  await runIn(frame, SOLVE);
  await expect(frame.getByRole('alert').filter({ hasText: 'cannot be saved' })).toBeVisible();
  // Playwright misses with the mouse in a scaled frame.
  await frame.getByRole('button', { name: 'Next', exact: true }).press('Enter');
  await expect.poll(() => page.frames()[1]!.evaluate('name')).toMatch(/step\W+manifest/);
  await page.evaluate('Reveal.next()');
  await expect(frame.getByRole('timer')).toHaveCount(0);
  await page.evaluate('Reveal.prev()');
  expect(await runIn(frame, 'kubectl get namespace agents')).toContain('Active');
  await expect(frame.getByRole('button', { name: /Basics: step 12 of/ })).toBeVisible();
});

test('the Embed dialog previews a snippet that works, from the author’s own cluster', async ({ lab, host, page }) => {
  await lab.open('day-20', 'manifest');
  await lab.terminal.run('kubectl create namespace authors');
  await lab.chooseFromMenu('Embed');
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('An iframe alone reports no results');
  await dialog.getByRole('checkbox').check();
  await dialog.getByRole('combobox', { name: 'Kind' }).selectOption('element');
  const snippet = dialog.getByRole('textbox', { name: 'Snippet' });
  await expect(snippet).toHaveValue(/state=.*storage-id=/);
  await expect(dialog.frameLocator('iframe').getByRole('button', { name: /Step 1 of 19/ })).toBeVisible();
  await host.show(await snippet.inputValue());
  expect(await runIn(page.frameLocator('iframe'), 'kubectl get namespace authors')).toContain('Active');
});

test('a 700 px column shows the diagram, the lesson and the terminal together, in either snippet', async ({
  lab,
  host,
  page,
}) => {
  await lab.open('day-20', 'delete-pod');
  await lab.chooseFromMenu('Embed');
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('combobox', { name: 'First step' }).selectOption('1');
  await expect(dialog).toContainText(/build --scorm --lesson day-20 --steps add-node\.\.[\w-]+ --out day-20\.zip/);
  const snippets = [];
  for (const kind of ['iframe', 'element']) {
    await dialog.getByRole('combobox', { name: 'Kind' }).selectOption(kind);
    snippets.push(await dialog.getByRole('textbox', { name: 'Snippet' }).inputValue());
  }
  for (const snippet of snippets) {
    await host.show(`<div style="width:700px">${snippet}</div>`);
    for (const name of ['Cluster diagram', 'Lesson', 'Terminal'])
      await expect(page.frameLocator('iframe').getByRole('region', { name, exact: true })).toBeInViewport({
        ratio: 0.7,
      });
  }
});

test('the sample course page embeds both kinds', async ({ lab: { page } }) => {
  await page.goto('course.html');
  await expect(page.frameLocator('main > iframe').getByRole('region', { name: 'Cluster diagram' })).toContainText(
    'desired 2',
  );
  await page.getByRole('button', { name: 'List the Pods' }).click();
  await expect(page.getByRole('status')).toHaveText('0 of 4 passed.');
  await expect(page.frameLocator('daemonset-lab iframe').getByRole('log')).toContainText('node-info-');
  await expectAccessible(page);
});
