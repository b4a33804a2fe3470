import { defineGoal } from '../../lesson.ts';

export const goal = defineGoal({
  builds: ['base'],
  editable: ['base/kustomization.yaml', 'base/configmap.yaml'],
  deletes: ['base/configmap.yaml'],
  checks: [
    {
      text: 'There is one ConfigMap, `settings-` and a hash',
      when: ({ base }) => base.hashedName('settings') !== undefined,
    },
    {
      text: 'It has `LOG` and `THEME`',
      when: ({ base }) => ['LOG', 'THEME'].every((key) => base.field('ConfigMap', `data.${key}`) !== undefined),
    },
    {
      text: 'The Deployment uses the hashed name',
      when: ({ base }) => base.readsHashed('settings'),
    },
  ],
  hints: [
    {
      text: 'A generator that merges into a plain ConfigMap adds no hash. Drop `behavior`, and take `configmap.yaml` out of `resources`.',
      when: ({ base }, source) =>
        base.find('ConfigMap', 'settings') !== undefined && source('base/kustomization.yaml').includes('behavior:'),
    },
    {
      text: 'Take `configmap.yaml` out of `resources`: the generator makes `settings` now.',
      when: ({ base }, source) =>
        base.fails &&
        /configmap\.yaml/.test(source('base/kustomization.yaml')) &&
        /configMapGenerator/.test(source('base/kustomization.yaml')),
    },
  ],
});
