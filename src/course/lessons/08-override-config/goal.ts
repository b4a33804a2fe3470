import { defineGoal } from '../../lesson.ts';
import { expects, expectsInWeb } from '../../questions.ts';

export const goal = defineGoal({
  builds: ['prod', 'base'],
  editable: ['prod/kustomization.yaml'],
  startsWith: 'generator-name-taken',
  checks: [
    {
      text: '`LOG` is `warn`',
      question: expects('ConfigMap', 'settings-<hash>', { data: { LOG: 'warn' } }),
      when: ({ prod }) => prod.field('ConfigMap', 'data.LOG') === 'warn',
    },
    {
      text: '`THEME` still comes from the base',
      question: expects('ConfigMap', 'settings-<hash>', { data: { THEME: 'dark' } }),
      when: ({ prod }) => prod.writerOf(/^ {2}THEME: dark$/) === 'base',
    },
    {
      text: 'The hash differs from the base’s',
      question: expects('ConfigMap', 'settings-<hash>'),
      when: ({ base, prod }) => ![undefined, base.hashedName('settings')].includes(prod.hashedName('settings')),
    },
    {
      text: 'The Deployment uses the new name',
      question: expectsInWeb({ envFrom: [{ configMapRef: { name: 'settings-<hash>' } }] }),
      when: ({ prod }) => prod.readsHashed('settings'),
    },
  ],
  hints: [
    {
      text: '`THEME` is gone: `replace` throws away the keys of the base. `merge` keeps them.',
      when: ({ prod }) => prod.all('ConfigMap').length === 1 && prod.field('ConfigMap', 'data.THEME') === undefined,
    },
    {
      text: 'A copy of `THEME` would not follow the base when that changes. Leave it out, and let `merge` bring it in.',
      when: ({ prod }) => prod.writerOf(/^ {2}THEME:/) === 'prod',
    },
    {
      text: 'The field has the American spelling: `behavior`.',
      when: ({ prod }) => /behaviour/i.test(prod.problem('unknown-field')?.excerpt ?? ''),
    },
    {
      text: 'Check the indent. `behavior` belongs to the generator, so it starts in the same column as `name`.',
      when: ({ prod }) =>
        prod.problem('yaml-syntax') ??
        /behavior\s*:/.test(prod.problem('unknown-field', 'literal-is-a-mapping')?.excerpt ?? ''),
    },
    {
      text: '`create` is the default, so it changes nothing. You need the behavior that combines your keys with those of the base.',
      when: ({ prod }) => prod.setting('configMapGenerator.0.behavior') === 'create',
    },
    {
      text: 'kustomize knows `create`, `merge` and `replace`, in lower case. It treats any other word as `create`.',
      when: ({ prod }) => prod.problem('generator-name-taken') && prod.setting('configMapGenerator.0.behavior'),
    },
    {
      text: 'With another name, this is a second ConfigMap, and the Deployment does not read it. Keep `name: settings`, and add a `behavior`.',
      when: ({ prod }) => prod.all('ConfigMap').length > 1,
    },
    {
      text: 'It builds, but `LOG` is not `warn`. Keep the generator in `prod`, with `LOG=warn` under `literals`.',
      when: ({ prod }) => prod.hasApp && prod.field('ConfigMap', 'data.LOG') !== 'warn',
    },
  ],
});
