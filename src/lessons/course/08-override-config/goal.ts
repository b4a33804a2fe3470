import { defineGoal } from '../../lesson.ts';

export const goal = defineGoal({
  builds: ['prod', 'base'],
  editable: ['prod/kustomization.yaml'],
  checks: [
    {
      text: '`LOG` is `warn`',
      when: ({ prod }) => prod.field('ConfigMap', 'data.LOG') === 'warn',
    },
    {
      text: '`THEME` still comes from the base',
      when: ({ prod }) => prod.writerOf(/^ {2}THEME: dark$/) === 'base',
    },
    {
      text: 'The hash differs from the base’s',
      when: ({ base, prod }) => ![undefined, base.hashedName('settings')].includes(prod.hashedName('settings')),
    },
    {
      text: 'The Deployment uses the new name',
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
      when: (_, source) => source('prod/kustomization.yaml').includes('behaviour'),
    },
  ],
});
