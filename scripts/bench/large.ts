// What saving costs a learner on a large cluster, with the clock running.

import type { Browser } from '@playwright/test';
import type { LabPage } from '../../e2e/support/lab-page';
import { inFreshPage, openPlayground } from './browser';
import { medianOf, ms, percentile, print, timed } from './figures';

const NODES = 300;
const ECHOES = 20;
const PATIENCE = { timeout: 600_000 };

/** Ten DaemonSets that log 200 characters every 30 seconds. */
const DEPLOY = `sed -i 's/hello from $NODE_NAME/${'x'.repeat(200)}/' agent.yaml
for i in $(seq 10); do sed "s/: agent$/: agent-$i/" agent.yaml | kubectl apply -f -; done`;

interface Costs {
  echo: number;
  slowEcho: number;
  undo: number;
  reopen: number;
}

/** From the next key or click until the terminal's last command is `last` and has ended. Taken inside the page. */
async function timeUntil({ page }: LabPage, last: string, act: () => Promise<void>): Promise<number> {
  const watch = await page.evaluateHandle((command) => {
    let actedAt = 0;
    for (const type of ['keydown', 'pointerdown'])
      addEventListener(type, ({ timeStamp }) => (actedAt = timeStamp), { capture: true, once: true });
    const log = document.querySelector('[role=log]')!;
    const shown = new Promise<number>((resolve) =>
      new MutationObserver((_, observer) => {
        const entry = [...log.querySelectorAll('.entry:has(.entry-command)')].at(-1);
        if (!entry?.hasAttribute('data-exit-code') || !entry.textContent.includes(command)) return;
        observer.disconnect();
        resolve(performance.now() - actedAt);
      }).observe(log, { subtree: true, childList: true, attributes: true }),
    );
    return { shown };
  }, last);
  await act();
  return watch.evaluate(({ shown }) => shown);
}

export async function timeCommand(lab: LabPage, command: string): Promise<number> {
  await lab.terminal.input.fill(command);
  return timeUntil(lab, command, () => lab.page.keyboard.press('Enter'));
}

export async function runSkipping({ page, terminal }: LabPage, command: string): Promise<void> {
  const entry = terminal.commands.nth(await terminal.commands.count());
  await terminal.enter(command);
  await entry.waitFor(PATIENCE);
  while ((await entry.getAttribute('data-exit-code')) === null) {
    await page.keyboard.press('Alt+End');
    await page.waitForTimeout(1000);
  }
}

async function costsOn(lab: LabPage, nodes: number): Promise<Costs> {
  const { page, terminal } = lab;
  page.setDefaultTimeout(PATIENCE.timeout);
  await openPlayground(lab, nodes);
  await runSkipping(lab, DEPLOY);
  await runSkipping(lab, 'sleep 60');
  await page.waitForTimeout(10_000);

  // Each follows the one before at once, and so waits for whatever that one's save still has to do.
  const echoes: number[] = [];
  while (echoes.length < ECHOES) echoes.push(await timeCommand(lab, `echo hello ${echoes.length}.`));
  let round = 0;
  const undo = await medianOf(5, async () => {
    const before = `echo round ${++round}`;
    await timeCommand(lab, before);
    await timeCommand(lab, `kubectl label node devops-cluster-worker n=${round}`);
    return timeUntil(lab, before, () => lab.press('Undo'));
  });
  const reopen = await medianOf(3, async () => {
    await page.waitForTimeout(5000);
    return timed(async () => {
      await page.reload();
      await terminal.enter(`echo again ${++round}`);
      await terminal.log.locator('[data-stream=stdout]').getByText(`again ${round}`).waitFor();
    });
  });
  await runSkipping(lab, 'kubectl get pods -n agents --no-headers | grep -c Running');
  const running = Number(await terminal.commands.last().locator('[data-stream=stdout]').textContent());
  if (running !== 10 * (nodes - 1)) throw new Error(`${running} Pods run on ${nodes} nodes after the reload.`);
  return { echo: percentile(echoes, 0.5), slowEcho: percentile(echoes, 0.95), undo, reopen };
}

export async function benchLargeCluster(browser: Browser): Promise<void> {
  const small = await inFreshPage(browser, (lab) => costsOn(lab, 3));
  const large = await inFreshPage(browser, (lab) => costsOn(lab, NODES));
  const on = `on ${NODES} nodes with 10 DaemonSets`;
  print(
    `\`echo\` ${on}`,
    `${ms(large.echo)} (${(large.echo / small.echo).toFixed(1)}×), 95th percentile ${ms(large.slowEcho)}`,
    `${ms(small.echo)} on 3, 95th percentile ${ms(small.slowEcho)}`,
    'at most 3×',
    large.echo <= 3 * small.echo,
  );
  print(`Undo ${on}`, ms(large.undo), `${ms(small.undo)} on 3`, '1 s', large.undo <= 1000);
  print(`Reopening ${on}`, ms(large.reopen), `${ms(small.reopen)} on 3`, '4 s', large.reopen <= 4000);
}
