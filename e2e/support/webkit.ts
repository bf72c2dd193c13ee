// Playwright drives only a WebKit of its own making, so the system's is driven over WebDriver.

import { writeFileSync } from 'node:fs';
import { test as base, expect } from '@playwright/test';
import { Builder, Key, type WebDriver, type WebElement } from 'selenium-webdriver';
import { findFreePort } from 'selenium-webdriver/net/portprober.js';
import { DriverService } from 'selenium-webdriver/remote/index.js';
import type { Lesson, Step } from '../../src/protocol/lesson';
import { commandsIn, questionsOf } from '../../src/protocol/steps';
import { StaticHost } from './static-host';

const GUIDE = '[aria-label="Lesson"]';
const COMMANDS = '[role="log"] .entry:has(.entry-command)';

/** The lab in the page or frame that the driver is in. */
export class WebKitLab {
  constructor(readonly driver: WebDriver) {}

  texts(selector: string): Promise<string[]> {
    return this.driver.executeScript(
      'return [...document.querySelectorAll(arguments[0])].map((each) => each.textContent)',
      selector,
    );
  }

  /** Polls the text of all that matches. */
  expectText(selector: string) {
    return expect.poll(async () => (await this.texts(selector)).join('\n'), { message: selector });
  }

  /** The elements on show that match, and have this name if one is given. */
  all(selector: string, name?: string): Promise<WebElement[]> {
    return this.driver.executeScript(
      `const [selector, name] = arguments;
      return [...document.querySelectorAll(selector)].filter((each) =>
        each.checkVisibility() && (!name || (each.ariaLabel ?? each.textContent).startsWith(name)))`,
      selector,
      name,
    );
  }

  async click(selector: string, name?: string, index = 0): Promise<void> {
    await expect(async () => {
      const found = (await this.all(selector, name)).at(index);
      expect(found, `${selector} ${name}`).toBeDefined();
      // The driver does not scroll to what is partly in view.
      await this.driver.executeScript(
        `arguments[0].scrollIntoView({ block: 'nearest' });
        window.isClickDue = true;
        arguments[0].addEventListener('click', () => (window.isClickDue = false), { once: true });`,
        found,
      );
      await found!.click();
      // Nor does it notice when a check's new message moves the element from under the pointer.
      await expect.poll(() => this.driver.executeScript('return window.isClickDue'), { timeout: 2000 }).toBeFalsy();
    }).toPass({ intervals: [50, 100], timeout: 20_000 });
  }

  async open(address: string): Promise<void> {
    await this.driver.get(address);
    await this.ready();
  }

  async ready(): Promise<void> {
    await expect.poll(() => this.all('.app[data-started=true]')).toHaveLength(1);
  }

  /** Polls, pressing the key of Skip wait between looks. */
  skippingWaits<T>(look: () => Promise<T>) {
    let looked = false;
    const skip = () => this.driver.actions().keyDown(Key.ALT).sendKeys(Key.END).keyUp(Key.ALT).perform();
    return expect.poll(
      async () => {
        if (looked) await skip();
        looked = true;
        return look();
      },
      { intervals: [50, 100] },
    );
  }

  /** What the command that `start` sets off has printed, once it has ended. */
  async outputOf(start: () => Promise<void>): Promise<string> {
    const before = (await this.texts(COMMANDS)).length;
    await start();
    await this.skippingWaits(() => this.texts(`${COMMANDS}[data-exit-code]`)).toHaveLength(before + 1);
    return (await this.texts(`${COMMANDS} [data-stream^=std]`)).at(-1) ?? '';
  }

  run(command: string): Promise<string> {
    return this.outputOf(async () => {
      await this.click('[aria-label="Command"]');
      await this.driver.actions().sendKeys(command, Key.ENTER).perform();
    });
  }

  /** Keeps a picture among the test's results, since no assertion sees a fault of layout. */
  async photograph(name: string): Promise<void> {
    // Without a graphics card, the picture lags behind the page.
    await this.driver.sleep(700);
    writeFileSync(base.info().outputPath(`${name}.png`), await this.driver.takeScreenshot(), 'base64');
  }

  private press(name: string, index?: number): Promise<void> {
    return this.click(`${GUIDE} button`, name, index);
  }

  private async solve({ body, task }: Step): Promise<void> {
    const inBody = commandsIn(body);
    if (inBody[0]?.label) return this.press(inBody[0].label);
    for (const index of inBody.keys()) await this.outputOf(() => this.press('Run', index));
    const solution = commandsIn(task?.solution ?? []);
    if (solution.every(({ text }) => inBody.some((command) => command.text === text))) return;
    await this.press('Show solution');
    if (task?.fileSolution) await this.click(`${GUIDE} summary`, 'Another way');
    for (const index of solution.keys()) await this.outputOf(() => this.press('Run', index - solution.length));
  }

  /** Goes through a lesson from its first step, which is on show, to its finish. */
  async play({ steps }: Lesson): Promise<void> {
    for (const [index, step] of steps.entries()) {
      await base.step(step.id, async () => {
        await this.expectText(`${GUIDE} h2`).toBe(step.title);
        if (index > 0 && step.start.run.length > 0) {
          await this.press('Prepare');
          await this.expectText(`${GUIDE} button`).toContain('Undo');
        }
        for (const [place, { kind, options }] of questionsOf(step).entries()) {
          const earlier = questionsOf(step)
            .slice(0, place)
            .flatMap((question) => question.options);
          const choice = kind === 'quiz' ? options.findIndex(({ correct }) => correct) : 0;
          await this.click('.option > button', undefined, earlier.length + choice);
          await expect.poll(() => this.all('.option > [aria-pressed=true]')).toHaveLength(place + 1);
        }
        await this.solve(step);
        if (step.task)
          await this.skippingWaits(() => this.texts('[aria-label="Task"] [role="status"]')).toEqual([
            expect.stringMatching(/^Passed/),
          ]);
        await this.photograph(`${index + 1}-${step.id}`);
        const next = steps[index + 1];
        await this.press(!next || next.sitting ? 'Finish' : 'Next');
        if (next?.sitting) await this.press(`Start ${next.sitting.title}`);
      });
    }
    await this.expectText('.finish h2').toBe('Lesson complete');
  }
}

async function serving(host: StaticHost, use: (host: StaticHost) => Promise<void>): Promise<void> {
  await host.start();
  await use(host);
  host.stop();
}

export const test = base.extend<{ lab: WebKitLab; host: StaticHost; course: StaticHost }>({
  // oxlint-disable-next-line no-empty-pattern
  host: ({}, use) => serving(new StaticHost(), use),
  // oxlint-disable-next-line no-empty-pattern
  course: ({}, use) => serving(new StaticHost(new Map()), use),
  lab: async ({ viewport }, use) => {
    const port = await findFreePort();
    const service = new DriverService(process.env.E2E_WEBKIT!, { port, args: [`--port=${port}`], loopback: true });
    try {
      const builder = new Builder().usingServer(await service.start()).withCapabilities({ browserName: 'MiniBrowser' });
      const lab = new WebKitLab(await builder.build());
      await lab.driver
        .manage()
        .window()
        .setRect({ x: 0, y: 0, width: viewport!.width, height: viewport!.height + 40 });
      try {
        await use(lab);
        await lab.photograph('last');
        expect(await lab.texts('.notice')).toEqual([]);
      } finally {
        await lab.driver.quit();
      }
    } finally {
      await service.kill();
    }
  },
});
