import { expect, test } from './playground.ts';

const files = {
  'base/kustomization.yaml': `resources:
  - all.yaml
commonLabels:
  team: shop # ours
vars:
  # The database
  - name: DB
    objref: {apiVersion: v1, kind: Service, name: db}
  - name: WEB
    objref: {apiVersion: v1, kind: Pod, name: web}
`,
  'base/all.yaml': `apiVersion: v1
kind: Service
metadata:
  name: db
---
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      args:
        - --db=$(DB)
        - http://$(WEB):80
`,
  'live/kustomization.yaml': 'bases:\n  - ../base\nnamePrefix: live-\n',
  'test/kustomization.yaml': 'resources:\n  - ../base\n  - missing.yaml\n',
};

test('Update all shows a preview, is one step to undo, and survives a reload', async ({ playground, page }) => {
  const dialog = page.getByRole('dialog', { name: 'Update all deprecated fields' });
  const open = async () => {
    const summary = page.getByRole('region', { name: 'Warnings' }).getByRole('button');
    if ((await summary.getAttribute('aria-expanded')) === 'false') await summary.click();
    await playground.button('Update all…').click();
  };
  const updateAll = async () => {
    await open();
    await expect(dialog.getByRole('list', { name: 'Left as it is' })).toContainText('the build of test fails');
    await dialog.getByRole('checkbox').check();
    await expect(dialog.getByRole('status')).toContainText(/^3 changes.*the 2 builds.*Not checked: test/);
  };
  await playground.open({ files, dir: 'live' });
  await expect(playground.output).toContainText('--db=live-db');
  const output = await playground.downloadOutput();

  await updateAll();
  await expect(dialog.getByRole('list', { name: 'Left as it is' })).toContainText(/all.yaml:15.*No delimiter cuts/);
  await expect(dialog.getByRole('insertion').filter({ hasText: 'source: # $(DB)' })).toHaveCount(2);
  await playground.expectAccessible();
  await playground.button('Update all').click();
  await expect(playground.notice).toContainText('Update 3 deprecated fields');
  await playground.notice.getByRole('button', { name: 'Undo' }).click();
  expect((await playground.workspace()).files).toEqual(files);

  await updateAll();
  await playground.button('Update all').click();
  await playground.saved();
  await playground.reload();
  expect((await playground.workspace()).files['live/kustomization.yaml']).toMatch(/^resources:[^]*replacements:/);
  expect(await playground.downloadOutput()).toBe(output);

  await open();
  await expect(dialog.getByRole('status')).toContainText('No change could be proved');
  await expect(playground.button('Update all')).toBeDisabled();
  await dialog.getByRole('button', { name: 'base/all.yaml:15' }).click();
  await expect(playground.editor).toBeFocused();
});
