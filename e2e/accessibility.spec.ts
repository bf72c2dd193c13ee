import { expectAccessibleInBothThemes } from './support/axe';
import { expect, test } from './support/test';

test('axe finds nothing in the home page or a lesson, in either theme', async ({ lab, page }) => {
  const { guide, terminal, editor } = lab;
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.goto('./');
  await expect(page.getByRole('link', { name: 'Playground' })).toBeVisible();
  await expectAccessibleInBothThemes(page);

  await lab.openAsNewcomer('day-20');
  await guide.button('Delete the Pod').click();
  await guide.expectPassed();
  await expectAccessibleInBothThemes(page);

  await lab.open('day-20', 'toleration', { id: 'another learner' });
  await guide.options().nth(0).click();
  await guide.button('Show a hint').click();
  await guide.button('Show solution').click();
  await guide.region.getByText('Another way, with commands only').click();
  await guide.runCommands(1, 2);
  await terminal.run('kubectl get nodes nowhere');
  await editor.region.getByRole('button', { name: 'Difference' }).click();
  await expect(editor.text).toBeVisible();
  await expectAccessibleInBothThemes(page);

  await guide.region.getByRole('button', { name: /^Outline/ }).click();
  await expectAccessibleInBothThemes(page);
  await guide.button('Five questions').click();
  await guide.options(0).nth(0).click();
  await guide.options(0).nth(1).click();
  await expectAccessibleInBothThemes(page);
  await guide.button('Finish').click();
  await expectAccessibleInBothThemes(page);
});
