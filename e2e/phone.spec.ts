import type { Page } from '@playwright/test';
import { commandsIn, hasButton, scriptOf } from '../src/protocol/steps';
import { expectAccessible } from './support/axe';
import { playLesson, solveByRunButtons } from './support/play';
import { expect, test } from './support/test';

test.use({ viewport: { width: 390, height: 740 }, hasTouch: true, isMobile: true });

const tab = (page: Page, name: string) => page.getByRole('tablist', { name: 'Panes' }).getByRole('tab', { name }).tap();
const key = (page: Page, name: string) =>
  page.getByRole('group', { name: 'Keys' }).getByRole('button', { name, exact: true }).tap();
const fitsWidth = (page: Page) =>
  page.evaluate(() => document.documentElement.scrollWidth <= innerWidth && innerWidth <= 640);

test('Day 20 is completed on a phone, with the diagram always in view', async ({ lab, page }) => {
  const { terminal, editor, diagram } = lab;
  async function typeToleration() {
    await tab(page, 'Editor');
    await editor.input.evaluate((field: HTMLTextAreaElement) => {
      field.focus();
      field.selectionStart = field.selectionEnd = field.value.indexOf('\n      containers:');
    });
    await page.keyboard.type('\ntolerations:\n');
    await key(page, '-');
    await page.keyboard.type(' key: node-role.kubernetes.io/control-plane\noperator: Exists');
    await expect(diagram.region).toContainText('+ add');
    await editor.region.getByRole('button', { name: 'Apply' }).tap();
    await expect(terminal.log).toContainText('daemonset.apps/node-info configured');
  }

  await playLesson(lab, await lab.fetchLesson('day-20'), async (step) => {
    const { prose, solution } = scriptOf(step);
    if (hasButton(step)) {
      await solveByRunButtons(lab, step);
      return expect(diagram.region).toBeInViewport({ ratio: 1 });
    }
    if (!step.panes.includes('terminal')) return;
    await tab(page, 'Terminal');
    if (step.id === 'toleration') await typeToleration();
    else for (const { text } of commandsIn([...prose, ...solution])) await terminal.run(text);
    await expect(diagram.region).toBeInViewport({ ratio: 1 });
    expect(await fitsWidth(page)).toBe(true);
    await tab(page, 'Lesson');
  });
});

test('the key row drives the shell, the plain editor shows errors, and axe finds nothing', async ({ lab, page }) => {
  const { terminal, editor } = lab;
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await lab.open('day-20', 'logs');
  await expectAccessible(page);
  await lab.guide.button('Run').tap();
  await expect(terminal.log).toContainText('Debian');
  await terminal.input.fill('kubectl get daemons');
  await key(page, 'Tab');
  await expect(terminal.input).toHaveValue(/^kubectl get daemonset/);
  await terminal.enter('sleep 9000');
  await expect(terminal.commands.last()).toContainText('sleep');
  await key(page, 'Ctrl-C');
  await expect(terminal.commands.last()).toContainText('exit 130');
  await expectAccessible(page);

  await tab(page, 'Editor');
  await editor.input.fill((await editor.input.inputValue()).replace('volumeMounts:', 'volumeMount:'));
  await expect(editor.region.getByRole('button', { name: /^Line \d+.*volumeMount/ })).toBeVisible();
  await expectAccessible(page);
  for (const name of ['Diagram', 'Monitor']) {
    await tab(page, name);
    await expect(
      name === 'Diagram' ? lab.diagram.picture : page.getByRole('region', { name: 'Monitoring' }),
    ).toBeVisible();
    await expectAccessible(page);
  }
});

test.describe('at 200% zoom, in forced colours', () => {
  test.use({
    viewport: { width: 640, height: 325 },
    hasTouch: false,
    isMobile: false,
    contextOptions: { forcedColors: 'active' },
  });

  test('a step can be done with nothing cut off sideways', async ({ lab, page }) => {
    await lab.open('day-20', 'namespace');
    await lab.guide.button('Run').last().click();
    await expect(lab.terminal.log).toContainText('namespace/agents created');
    await page.getByRole('tab', { name: 'Lesson' }).click();
    await lab.guide.expectPassed();
    expect(await fitsWidth(page)).toBe(true);
  });
});
