import { coursePlatform } from './support/course-platform';
import { runIn, test } from './support/host';
import { clearStorage } from './support/stored';
import { expect } from './support/test';

test('a SCORM attempt reports, resumes with its cluster, and rebuilds it in another browser', async ({
  host,
  page,
}) => {
  const { enter, leave } = await coursePlatform(host, page, { lesson: 'day-20', steps: 'namespace..manifest' });
  const frame = page.frameLocator('iframe');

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
