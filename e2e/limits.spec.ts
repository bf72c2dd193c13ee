import type { Locator } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import { Drawer } from './support/drawer';
import type { LabPage } from './support/lab-page';
import { expect, test } from './support/test';

const MARKUP = '<u>$(id)&lt;';
const IMAGE_TAG = '<img/src=x>';

async function openInAgents(lab: LabPage): Promise<void> {
  await lab.open('playground');
  await lab.terminal.run('kubectl apply -f agent.yaml; kubectl config set-context --current --namespace agents');
}

/** Types in the editor while `command` runs, presses Ctrl-C, and reads the edit back through the worker. */
async function expectToInterrupt({ terminal, editor, page }: LabPage, command: string, word: string): Promise<void> {
  const entry = terminal.commands.last();
  await terminal.enter(command);
  await editor.input.press('ControlOrMeta+Home');
  await page.keyboard.type(`#${word}\n`);
  await terminal.input.press('Control+c');
  await expect(entry).toHaveAttribute('data-exit-code', /[1-9]/);
  await terminal.enter(`grep ${word} agent.yaml | tr a-z A-Z`);
  await expect(entry).toContainText(`#${word.toUpperCase()}`);
  await expect(page.getByRole('alert').filter({ hasText: /\w/ })).toHaveCount(0);
}

test('runaway commands and containers leave the page usable, and Ctrl-C works', async ({ lab }) => {
  await openInAgents(lab);
  await expectToInterrupt(lab, 'while true; do :; done', 'one');
  await expectToInterrupt(lab, 'yes', 'two');
  await expectToInterrupt(lab, 'f() { f | f & }; f; sleep infinity', 'three');
  await lab.terminal.run("kubectl run loud --image=busybox -- sh -c 'while true; do echo loud; done'; sleep 5");
  expect(await lab.terminal.run('kubectl logs loud --tail=1')).toBe('loud\n');
  await expectToInterrupt(lab, 'kubectl logs -f loud', 'four');
  await lab.terminal.run('kubectl create deployment web --image=nginx --replicas=1000000');
  await expectToInterrupt(lab, 'kubectl rollout status deployment/web', 'five');
  expect(await lab.terminal.run('kubectl delete deployment web --wait=false')).toContain('deleted');
});

test('what a learner supplies stays text, on screen and in downloads', async ({ lab, page }) => {
  const text = `"]${MARKUP}\``;
  const { region, picture } = lab.diagram;
  const drawer = new Drawer(page);
  async function expectAsText(place: Locator, shown = text): Promise<void> {
    await expect(place).toContainText(shown);
    await expect(page.locator('u')).toHaveCount(0);
  }

  await openInAgents(lab);
  const named = `text='${text}'; echo "$text" > "$text.yaml"; kubectl annotate nodes --all "note=$text"`;
  await lab.terminal.run(`${named}; kubectl set env ds/agent "NODE_NAME=$text"; kubectl rollout status ds/agent`);
  await expectAsText(lab.editor.region);
  for (const command of [
    'ls',
    'kubectl logs ds/agent',
    'kubectl describe nodes | grep note',
    'kubectl create configmap "$text"',
    'kubectl label nodes --all "a=$text"',
  ]) {
    expect(await lab.terminal.run(command)).toContain(MARKUP);
    await expect(page.locator('u')).toHaveCount(0);
  }

  await lab.terminal.run(`kubectl set image ds/agent 'agent=${text}'; sleep 5`);
  await expectAsText(picture);
  const download = async (name: string) => String(await lab.downloadOf(() => lab.diagram.choose(name)));
  expect(await download('Download Mermaid source')).toContain('#34;#93;#60;u#62;#36;#40;id#41;#38;lt#59;#96;');
  const svg = await page.evaluate(
    (source) => {
      const { documentElement } = new DOMParser().parseFromString(source, 'image/svg+xml');
      return { text: documentElement.textContent, strays: documentElement.querySelectorAll('u, parsererror').length };
    },
    await download('Download as SVG'),
  );
  expect(svg).toEqual({ text: expect.stringContaining(text), strays: 0 });

  await region
    .getByRole('button', { name: /InvalidImageName/ })
    .first()
    .click();
  await expectAsText(page.getByRole('dialog'));
  await page.keyboard.press('Escape');
  await lab.diagram.choose('Show as a table');
  await expectAsText(region.getByRole('table'));

  await drawer.show('Timeline');
  await expect(drawer.region.getByTitle(text).first()).toBeAttached();
  await drawer.show('Feed');
  await expectAsText(drawer.region, MARKUP);
  await drawer.show('Query');
  await drawer.region.getByRole('textbox', { name: 'PromQL' }).fill(`kube_pod_info{pod=~'(${text}'}`);
  await page.keyboard.press('Enter');
  await expectAsText(drawer.region.getByRole('alert'));

  await lab.terminal.run(`kubectl set image ds/agent 'agent=a"]${IMAGE_TAG}\`'; sleep 5`);
  await lab.diagram.choose('Show as a picture');
  await expect(picture).toContainText(`"]${IMAGE_TAG}\``);
  await expect(region.locator('img')).toHaveCount(0);
  expect(await download('Download Mermaid source')).toMatch(/subgraph n0[^]*#60;img[^]*classDef controller fill:#/);
  const withImageTag = await download('Download as SVG');
  for (const part of ['devops-cluster-control-plane', '&lt;img/src=x']) expect(withImageTag).toContain(part);

  await lab.editor.region.getByRole('tab', { name: text }).click();
  await lab.editor.input.press('ControlOrMeta+Home');
  await page.keyboard.type('#');
  expect(await lab.terminal.run('cat "$text.yaml"')).toBe(`#${text}\n`);
  const zip = unzipSync(await lab.downloadOf(() => lab.chooseFromMenu('Download for kind')));
  expect(strFromU8(zip[`files/${text}.yaml`]!)).toBe(`#${text}\n`);
  expect(strFromU8(zip['commands.sh']!)).toContain(`cat > ~/'${text}.yaml' <<'EOF'\n#${text}\nEOF`);
});
