import { readFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { scormZip } from '../src/cli/scorm';
import { readSite } from '../src/cli/site';
import { runIn, test } from './support/host';
import { clearStorage } from './support/stored';
import { expect } from './support/test';

test('a SCORM attempt reports, resumes with its cluster, and rebuilds it in another browser', async ({
  host,
  page,
}) => {
  const files = unzipSync(scormZip(readSite(process.env.E2E_DIST ?? 'dist'), 'day-20'));
  for (const [path, bytes] of Object.entries(files)) host.files.set(`course/${path}`, bytes);
  host.files.set('lms.js', readFileSync('node_modules/scorm-again/dist/scorm12.min.js'));
  const launch = /<resource [^>]*href="([^"]+)"/.exec(strFromU8(files['imsmanifest.xml']!))![1];
  const frame = page.frameLocator('iframe');

  /** Launches two of the lesson's steps with what the platform has on record. */
  const enter = (record: object) =>
    host.show(`<script src="lms.js"></script>
      <script>API = new Scorm12API({ logLevel: 5 }); API.loadFromJSON(${JSON.stringify(record)}, 'cmi')</script>
      <iframe width="1200" height="620" src="course/${launch}&steps=namespace..manifest"></iframe>`);
  async function leave() {
    await page.evaluate(() => document.querySelector('iframe')!.remove());
    expect(await page.evaluate('API.isTerminated()')).toBe(true);
    const { core, suspend_data, objectives } = await page.evaluate<Record<string, never>>(
      'API.renderCMIToJSONObject().cmi',
    );
    const { student_id, lesson_status, score, exit } = core;
    expect([exit, (suspend_data! as string).length <= 4096]).toEqual(['suspend', true]);
    return { core: { student_id, lesson_status, score }, suspend_data, objectives };
  }

  await enter({ core: { student_id: 'learner-1' } });
  await frame.getByRole('button', { name: 'Show solution' }).click();
  await runIn(frame, 'kubectl create namespace agents; kubectl create namespace mine');
  await frame.getByRole('button', { name: 'Next', exact: true }).click();
  await expect(frame.getByRole('button', { name: /Step 2 of 2/ })).toBeVisible();
  const halfway = await leave();
  expect(halfway).toMatchObject({
    core: { lesson_status: 'incomplete', score: { raw: '50' } },
    objectives: { 0: { id: 'namespace', status: 'completed' } },
  });

  await enter(halfway);
  expect(await runIn(frame, 'kubectl get namespace mine')).toContain('Active');
  await expect(frame.getByRole('alert').filter({ hasText: /./ })).toHaveCount(0);
  const record = await leave();

  await page.evaluate(clearStorage);
  await enter(record);
  await expect(frame.getByRole('alert').filter({ hasText: 'The cluster has been rebuilt' })).toBeVisible();
  await expect(frame.getByRole('banner')).toContainText('1 of 2 passed');
  expect(await runIn(frame, 'kubectl get namespace agents mine')).toMatch(/agents +Active[^]*"mine" not found/);
  for (const option of await frame.locator('.option > button').all()) await option.click({ force: true });
  await expect(frame.getByRole('banner')).toContainText('2 of 2 passed');
  expect((await leave()).core).toMatchObject({ lesson_status: 'completed', score: { raw: '100' } });
});
