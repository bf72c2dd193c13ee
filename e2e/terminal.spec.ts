import { expect, test } from './support/test';

test('a command entered before the worker has loaded runs when it has', async ({ lab, page, context }) => {
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  await context.route('**/assets/main-*.js', (route) => held.then(() => route.continue()));
  await page.goto('?lesson=day-20&step=preflight', { waitUntil: 'commit' });
  await expect(lab.guide.title).toHaveText('Meet the nodes');
  await lab.terminal.enter('kubectl get nodes');
  await expect(lab.terminal.region).toContainText('queued: kubectl get nodes');
  release();
  await expect(lab.terminal.log).toContainText('devops-cluster-worker2');
});

test('the prompt takes keys and text as a terminal does', async ({ lab, page }) => {
  const { terminal } = lab;
  const { keyboard } = page;
  await lab.open('playground');

  await test.step('history and line-editing keys', async () => {
    await terminal.run('echo first');
    await terminal.run('echo second');
    await keyboard.type('half');
    for (const [key, line] of [
      ['ArrowUp', 'echo second'],
      ['ArrowUp', 'echo first'],
      ['ArrowDown', 'echo second'],
      ['ArrowDown', 'half'],
      ['Control+a', 'half'],
      ['<', '<half'],
      ['Control+e', '<half'],
      ['>', '<half>'],
      ['Control+u', ''],
    ] as const) {
      await keyboard.press(key);
      await expect(terminal.input).toHaveValue(line);
    }
    await keyboard.press('Control+l');
    await expect(terminal.log).toBeEmpty();
  });

  await test.step('several pasted lines wait for Enter', async () => {
    await terminal.input.focus();
    await page.keyboard.insertText('echo one\necho two\n');
    await expect(terminal.input).toHaveValue('echo one\necho two\n');
    expect(await terminal.outputOf(() => page.keyboard.press('Enter'))).toBe('one\ntwo\n');
  });

  await test.step('a running command reads lines until Ctrl-D', async () => {
    await terminal.input.focus();
    const output = await terminal.outputOf(async () => {
      await keyboard.type('sort\npear\napple\n');
      await keyboard.press('Control+d');
    });
    expect(output).toBe('apple\npear\n');
  });

  await test.step('a heredoc is typed line by line, and its file opens in the editor', async () => {
    await lab.terminal.input.focus();
    await page.keyboard.type("cat > x.yaml <<'EOF'\nkind: Typed\nEOF\n");
    await expect(lab.editor.tab('x.yaml')).toHaveAttribute('aria-selected', 'true');
    await expect(lab.editor.text).toContainText('kind: Typed');
  });

  await test.step('a watch streams, queues what follows, and ends at Ctrl-C', async () => {
    await terminal.enter('kubectl get nodes -w');
    await expect(terminal.log).toContainText('devops-cluster-worker2');
    await terminal.enter('echo later');
    await expect(page.getByRole('list', { name: 'Queued' })).toContainText('echo later');
    await page.keyboard.press('Control+c');
    await expect(terminal.commands.last()).toContainText('exit 130');
    await expect(page.getByRole('list', { name: 'Queued' })).toHaveCount(0);
  });

  await test.step('Tab completes, lists candidates, and leaves after Escape', async () => {
    await terminal.input.fill('kubectl desc');
    await page.keyboard.press('Tab');
    await expect(terminal.input).toHaveValue('kubectl describe ');
    await page.keyboard.type('node d');
    await page.keyboard.press('Tab');
    await expect(terminal.input).toHaveValue('kubectl describe node devops-cluster-');
    await expect(page.getByRole('list', { name: 'Completions' }).getByRole('listitem')).toHaveCount(3);
    await page.keyboard.press('Escape');
    await page.keyboard.press('Tab');
    await expect(terminal.input).not.toBeFocused();
  });
});

test('output is drawn as a terminal draws it', async ({ lab }) => {
  const { terminal } = lab;
  await lab.open('playground');
  await expect(terminal.input).toHaveAttribute('placeholder', /help/);

  await test.step('a wide table scrolls sideways, and the newest output is in view', async () => {
    const output = await terminal.run('kubectl get pods -A -o wide --show-labels');
    const { rows, wider, atEnd } = await terminal.log.evaluate((log) => {
      const table = log.querySelector('pre')!;
      return {
        rows: Math.round(table.offsetHeight / parseFloat(getComputedStyle(table).lineHeight)),
        wider: log.scrollWidth > log.clientWidth,
        atEnd: log.scrollHeight - log.scrollTop - log.clientHeight < 2,
      };
    });
    expect({ rows, wider, atEnd }).toEqual({ rows: output.trimEnd().split('\n').length, wider: true, atEnd: true });
  });

  await test.step('an empty list is not drawn as an error, and an error is', async () => {
    await terminal.run('k get pods; k get pod none; echo done');
    const colour = (text: string) => terminal.log.getByText(text).evaluate((line) => getComputedStyle(line).color);
    const plain = await terminal.log.evaluate((log) => getComputedStyle(log).color);
    expect(await colour('No resources found')).toBe(plain);
    expect(await colour('NotFound')).not.toBe(plain);
  });

  await test.step('a mistyped command gets the real message, and markup stays text', async () => {
    expect(await terminal.run('kubectl gte pods')).toContain('unknown command "gte" for "kubectl"');
    expect(await terminal.run('kubctl')).toContain('kubctl: command not found');
    expect(await terminal.run('echo "<img src=x>"')).toBe('<img src=x>\n');
  });
});
