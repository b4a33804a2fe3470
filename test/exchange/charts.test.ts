// The Helm setting and a chart's secrets, on their way to other people.
import { describe, expect, test } from 'vitest';
import { toTxtar } from '../../src/exchange/export/archives.ts';
import { toBugReport } from '../../src/exchange/export/bug-report.ts';
import { toScript } from '../../src/exchange/export/script.ts';
import { build, findSecrets, fromLink, readReport, replaceSecrets, toLink } from '../../src/index.ts';
import { CHART, edited, SECRET, withChart } from '../support/charts.ts';
import { verdictOf } from '../support/with-engine.ts';

const BASE = 'base/kustomization.yaml';

test.each(['4.2.0', '3.19.0', undefined])(
  'Helm %s comes back from a link, a bug report, a script and a txtar',
  (helm) => {
    const workspace = withChart({}, { helm });
    const texts = [toBugReport(workspace, build(workspace)), toScript(workspace), toTxtar(workspace)].map(
      ({ content }) => content,
    );
    for (const copy of [fromLink(toLink(workspace)), ...texts.map(readReport)]) {
      expect(copy.helm).toBe(helm);
      expect(copy.files).toEqual(workspace.files);
    }
  },
);

test.each([
  ['```\n$ kustomize build --enable-helm .\n```', '4.2.0'],
  ['I use kustomize v5.4.2 with `--enable-helm`.', '3.19.0'],
  ['I pass `--enable-helm`, and have helm v3.12.0.', '3.19.0'],
  ['```\n$ kustomize build .\n```', undefined],
  ['It fails:\n\n```\nError: must specify --enable-helm\n```', undefined],
])('a report that says %j has Helm %s', (words, helm) => {
  expect(readReport(`\`\`\`yaml\n# kustomization.yaml\nhelmCharts:\n- name: web\n\`\`\`\n\n${words}\n`).helm).toBe(
    helm,
  );
});

test('a report is reproduced although its random values are others', () => {
  const workspace = withChart(SECRET);
  const verdictOn = (output) => verdictOf({ ...workspace, report: { output } }).kind;
  const { yaml } = build(workspace);
  expect([yaml, yaml.replace('team: core', 'team: shop')].map(verdictOn)).toEqual(['reproduced', 'differs']);
});

describe('secrets', () => {
  const licensed = edited(withChart(SECRET), BASE, 'unused: 1', 'license: blue moon');

  test.each(['4.2.0', undefined])(
    'a value that goes into a Secret is replaced whatever its name, with Helm %s',
    (helm) => {
      const copy = replaceSecrets({ ...licensed, helm });
      expect(copy.files).toEqual(edited(licensed, BASE, 'blue moon', 'replaced-1').files);
    },
  );

  test('so is the value that it overrode', () => {
    const workspace = edited(licensed, `${CHART}/values.yaml`, 'license: ""', 'license: old sun');
    expect(JSON.stringify(replaceSecrets(workspace))).not.toMatch(/blue moon|old sun/);
  });

  test('a random value and the code of a template are none', () => {
    expect(findSecrets(withChart(SECRET))).toEqual([]);
  });

  test('nor is the code in a file that is run with `tpl`, a licence line, or the name of a key', () => {
    const secret = SECRET[`${CHART}/templates/secret.yaml`]!;
    const workspace = withChart({
      [`${CHART}/files/secret.yaml`]: `${secret}  {{- range $key, $value := .Values.none }}\n  {{ $key }}: {{ $value }}\n  {{- end }}\n`,
      [`${CHART}/templates/secret.yaml`]: '{{ tpl (.Files.Get "files/secret.yaml") . }}',
      [`${CHART}/templates/other.yaml`]: `# SPDX-License-Identifier: MIT\n${secret.replace('web', 'other')}`,
    });
    expect(findSecrets(edited(workspace, BASE, 'unused: 1', 'existingSecretKey: CORE_SECRET'))).toEqual([]);
  });

  test.each([
    ['...', '...'],
    ['Zq7first\n#   Zq7second', 'replaced-1'],
  ])('a private key in a comment of the values stays a comment (%#)', (body, replaced) => {
    const withKey = (lines: string) => {
      const comment = `# key: |\n#   -----BEGIN RSA PRIVATE KEY-----\n#   ${lines}\n#   -----END RSA PRIVATE KEY-----\n`;
      return edited(withChart(), `${CHART}/values.yaml`, 'team:', `${comment}team:`);
    };
    expect(replaceSecrets(withKey(body)).files).toEqual(withKey(replaced).files);
  });

  test('are found in a chart whose CRDs are left out', () => {
    const files = { ...licensed.files, [`${CHART}/crds/a.yaml`]: 'kind: CustomResourceDefinition\n' };
    expect(findSecrets({ ...licensed, files })).toMatchObject([{ file: BASE }]);
  });

  test('one that is written in a template is replaced, and the template still runs', () => {
    const template = `${CHART}/templates/secret.yaml`;
    const inText = edited(withChart(SECRET), template, 'stringData:', 'stringData:\n  token: Zq7fixed');
    const copy = replaceSecrets(edited(inText, template, 'randAlphaNum 24', '.Values.pass | default "Zq7default"'));
    expect(JSON.stringify(copy)).not.toContain('Zq7');
    expect(build(copy).yaml).toMatch(/password: replaced-\d\n {2}token: replaced-\d/);
  });
});
