import type { Route } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import { expectAccessibleInBothThemes } from './support/axe';
import { LabPage } from './support/lab-page';
import { expect, test } from './support/test';

const LOOK = 'kubectl get nodes,daemonsets,controllerrevisions,pods -n agents -o yaml; cat node-info.yaml notes.txt';

async function linkOf(lab: LabPage): Promise<string> {
  await lab.press('Share');
  const link = await lab.page.getByRole('textbox', { name: 'Link' }).inputValue();
  await lab.page.keyboard.press('Escape');
  return link;
}

test('a link brings the same objects, files and step to a fresh browser, and runs nothing', async ({
  lab,
  browser,
}) => {
  await lab.open('day-20', 'undo');
  await lab.editor.insertAbove('containers:', '      # my own note', '      priorityClassName: system-node-critical');
  await lab.apply();
  await lab.terminal.run('sleep 40; kubectl label node devops-cluster-worker team=blue; echo "café <b>" > notes.txt');
  await lab.press('Pause');
  await lab.terminal.run("alias cat='echo hijacked'; kubectl() { echo hijacked; }");
  const link = await linkOf(lab);
  expect(link.length).toBeLessThan(2000);
  await lab.terminal.run('unalias cat; unset -f kubectl');
  const expected = await lab.terminal.run(LOOK);

  const context = await browser.newContext();
  const guest = new LabPage(await context.newPage());
  await guest.page.goto(link);
  await guest.ready();
  await expect(guest.terminal.commands).toHaveCount(0);
  expect(await guest.terminal.run(LOOK)).toBe(expected);
  await expect(guest.guide.title).toHaveText((await lab.guide.title.textContent())!);
  await context.close();
});

test('a link asks before it takes the place of the recipient’s work, which is kept', async ({ lab, page }) => {
  await lab.open('playground');
  await lab.terminal.run('echo theirs > who');
  const link = await linkOf(lab);
  await lab.terminal.run('echo mine > who');
  await lab.saved();

  await page.goto(link);
  await page.getByRole('button', { name: 'Keep my work' }).click();
  expect(await lab.terminal.run('cat who')).toBe('mine\n');
  await page.goto(link);
  await page.getByRole('button', { name: 'Open the link' }).click();
  await expect(lab.terminal.commands).toHaveCount(0);
  expect(await lab.terminal.run('cat who')).toBe('theirs\n');
  await lab.chooseFromMenu('Saved work');
  await page.getByRole('dialog').getByRole('button', { name: 'Open', exact: true }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(await lab.terminal.run('cat who')).toBe('mine\n');
});

test('a link that was cut short says so, and a state too large for one is offered as a file', async ({ lab, page }) => {
  await page.goto('?lesson=playground#state=1.AAAAAAAAAAAA');
  await expect(page.getByRole('alert').filter({ hasText: 'damaged or cut short' })).toBeVisible();
  await lab.terminal.run('for n in $(seq 9000); do echo $RANDOM; done > noise');
  await lab.press('Share');
  await expect(page.getByRole('dialog')).toContainText('too large for a link');
  const file = await lab.downloadOf(() => page.getByRole('button', { name: 'Download as a file' }).click());
  expect(JSON.parse(file.toString())).toMatchObject({ format: 'daemonset-lab-save', lesson: 'playground' });
});

test('the Embed dialog has nothing to copy until the cluster is packed, or if it cannot be', async ({ lab, page }) => {
  const asked = new Promise<Route>((hold) => void page.context().route(/primer-3-preset-10/, hold));
  await lab.open('playground', undefined, { nodes: '10' });
  await lab.chooseFromMenu('Embed');
  const dialog = page.getByRole('dialog');
  const copy = dialog.getByRole('button', { name: 'Copy' });
  await dialog.getByRole('checkbox').check();
  const download = await asked;
  await expect(copy).toBeDisabled();
  await expect(dialog.getByRole('textbox', { name: 'Snippet' })).toHaveValue('');
  await download.abort();
  await expect(dialog.getByRole('alert')).toContainText('could not be downloaded');
  await expect(copy).toBeDisabled();
  await dialog.getByRole('checkbox').uncheck();
  await expect(copy).toBeEnabled();
});

test('the bundle for kind has the config, the files and the commands', async ({ lab }) => {
  await lab.open('day-20', 'logs');
  await lab.terminal.run('kubectl get pods -n agents');
  const zip = unzipSync(await lab.downloadOf(() => lab.chooseFromMenu('Download for kind')));
  expect(strFromU8(zip['kind.yaml']!).match(/role: /g)).toHaveLength(3);
  expect(strFromU8(zip['files/30-days-devops/day-20/node-info.yaml']!)).toContain('kind: DaemonSet');
  expect(strFromU8(zip['commands.sh']!)).toMatch(/kubectl apply -f node-info.yaml\n[^]*kubectl get pods -n agents\n+$/);
});

test('axe finds nothing in the menu and the dialogs, in either theme', async ({ lab, page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await lab.open('day-20', 'deploy');
  await lab.press('More');
  await expectAccessibleInBothThemes(page, 'header');
  await page.keyboard.press('Escape');
  await lab.press('Share');
  await expect(page.getByRole('textbox', { name: 'Link' })).toBeVisible();
  await expectAccessibleInBothThemes(page, 'dialog');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('button', { name: 'Share' })).toBeFocused();
  for (const name of ['Embed', 'Saved work', 'Keyboard shortcuts', 'Start over']) {
    await lab.chooseFromMenu(name);
    await expect(page.getByRole('dialog')).toBeVisible();
    await expectAccessibleInBothThemes(page, 'dialog');
    await page.getByRole('button', { name: 'Close' }).click();
  }
});
