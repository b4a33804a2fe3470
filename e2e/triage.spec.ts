import { fromLink } from '../src/exchange/link.ts';
import { BREAKS_IN_5_8_0 } from '../test/support/workspaces.ts';
import { configMap, expect, test, type Playground } from './playground.ts';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

async function openReply({ page }: Playground) {
  await page.getByRole('button', { name: 'Export' }).click();
  await page.getByRole('tab', { name: 'Triage reply' }).click();
  const field = page.getByRole('textbox', { name: 'Triage reply' });
  await field.waitFor();
  return field;
}

async function copied(playground: Playground) {
  await playground.page.getByRole('dialog').getByRole('button', { name: 'Copy', exact: true }).click();
  return playground.page.evaluate(() => navigator.clipboard.readText());
}

test('a report runs on its own inferred release, and the reply says that it is fixed', async ({ playground, page }) => {
  const files = Object.entries(BREAKS_IN_5_8_0.files).map(([path, text]) => `${path}\n\`\`\`\n${text}\`\`\`\n\n`);
  const error =
    'Error: no matches for Id ConfigMap.v1.[noGrp]/menu-lunch.[noNs]; failed to find unique target for patch';
  await playground.open();
  await page.evaluate(
    (text) => navigator.clipboard.writeText(text),
    `On v5.8.0:\n\n${files.join('')}\`\`\`\n${error}\n\`\`\`\n`,
  );
  await playground.button('Import').press('Enter');
  await page.getByRole('textbox', { name: /^Paste an issue/ }).press('ControlOrMeta+V');
  await expect(page.getByRole('dialog')).toContainText('Reproduced on 5.8.0 (inferred)');
  await playground.button('Open as a new draft').click();
  const upstream = playground.failure.getByRole('list', { name: 'Upstream' });
  await expect(upstream).toContainText('Fixed in 5.8.1');
  await expect(upstream.getByRole('link')).toHaveAttribute('href', /pull\/6044$/);

  await playground.button('Release: 5.8.0 (inferred)').click();
  await expect(page.getByRole('group', { name: /^Recorded/ }).getByRole('option')).toHaveCount(7);
  await expect(page.getByRole('group', { name: /^Inferred/ }).getByRole('option', { selected: true })).toHaveText(
    '5.8.0',
  );
  await page.keyboard.press('Escape');
  await expect(await openReply(playground)).toHaveValue(
    /^\*\*Reproduced on 5\.8\.0 \(inferred\).*\n\n\*\*Upstream: Fixed in 5\.8\.1/,
  );
});

test('an edited reply survives a reload and a change of the files', async ({ playground, page }) => {
  await playground.open('#example=merge-into-component');
  let field = await openReply(playground);
  await page.getByRole('combobox', { name: 'Fix' }).selectOption({ index: 1 });
  const written = await field.inputValue();
  await field.fill(`Thanks for the report!\n\n${written}`);
  await playground.saved();
  await playground.reload();
  field = await openReply(playground);
  await expect(page.getByRole('dialog')).toContainText('Your edits are saved');
  await expect(field).toHaveValue(/^Thanks for the report!/);
  await expect(page.getByRole('combobox', { name: 'Fix' })).toHaveValue('1');

  await page.getByRole('combobox', { name: 'Fix' }).selectOption({ index: 0 });
  await expect(page.getByRole('dialog')).toContainText('Your edits are kept in it');
  await field.fill((await field.inputValue()).replace('**Fails on', '**It fails for me on'));
  await playground.button('Close').click();
  await playground.button('Release: 5.8.1').click();
  await page.getByRole('option', { name: '5.3.0' }).click();
  field = await openReply(playground);
  await expect(page.getByRole('region', { name: 'The reply has changed' })).toBeVisible();
  expect(await copied(playground)).toMatch(/^Thanks for the report!\n\n\*\*It fails for me on 5\.8\.1[^]*#v1\./);
  await playground.expectAccessible();
  await playground.button('Use the new reply').click();
  await expect(field).toHaveValue(/^\*\*Fails on 5\.3\.0/);
  await playground.button('Bring my edits back').click();
  await expect(field).toHaveValue(/^Thanks for the report!/);
});

test('a secret that was kept in an edited reply is replaced again after a reload', async ({ playground, page }) => {
  const kustomization =
    'resources:\n- mpa.yaml\nsecretGenerator:\n- name: login\n  literals:\n  - password=ZZtangerine42\n';
  await playground.open({ dir: '.', files: { 'kustomization.yaml': kustomization, 'map.yaml': configMap('one') } });
  const field = await openReply(playground);
  await page
    .getByRole('checkbox', { name: /^Replace/ })
    .first()
    .uncheck();
  await field.fill(`Is ZZtangerine42 right?\n\n${await field.inputValue()}`);
  expect(await copied(playground)).toMatch(/^Is ZZtangerine42 right/);
  await playground.saved();
  await playground.reload();
  await openReply(playground);
  await expect(page.getByRole('dialog')).toContainText('Your text holds a secret');
  const reply = await copied(playground);
  expect(reply).toMatch(/^Is replaced-1 right/);
  expect(JSON.stringify(fromLink(/<(http.*)>/.exec(reply)![1]))).not.toContain('ZZ');
});
