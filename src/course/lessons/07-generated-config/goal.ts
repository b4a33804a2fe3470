import { defineGoal } from '../../lesson.ts';
import { expects, expectsInWeb } from '../../questions.ts';

export const goal = defineGoal({
  builds: ['base'],
  editable: ['base/kustomization.yaml', 'base/configmap.yaml'],
  deletes: ['base/configmap.yaml'],
  checks: [
    {
      text: 'There is one ConfigMap, `settings-` and a hash',
      question: expects('ConfigMap', 'settings-<hash>'),
      when: ({ base }) => base.hashedName('settings') !== undefined,
    },
    {
      text: 'It has `LOG` and `THEME`',
      when: ({ base }) => ['LOG', 'THEME'].every((key) => base.field('ConfigMap', `data.${key}`) !== undefined),
    },
    {
      text: 'The Deployment uses the hashed name',
      question: expectsInWeb({ envFrom: [{ configMapRef: { name: 'settings-<hash>' } }] }),
      when: ({ base }) => base.readsHashed('settings'),
    },
  ],
  hints: [
    {
      text: 'A generator that merges into a plain ConfigMap adds no hash. Drop `behavior`, and take `configmap.yaml` out of `resources`.',
      when: ({ base }) => base.problem('merge-adds-no-hash'),
    },
    {
      text: 'Take `configmap.yaml` out of `resources`: the generator makes `settings` now.',
      when: ({ base }) =>
        base.problem('generator-name-taken') ?? base.problem('resource-not-found')?.excerpt.includes('configmap.yaml'),
    },
    {
      text: 'A literal is one piece of text with an equals sign, such as `LOG=info`. It has no colon.',
      when: ({ base }) => base.problem('literal-is-a-mapping'),
    },
    {
      text: 'There is nothing to merge into once `configmap.yaml` is out. Drop `behavior`.',
      when: ({ base }) => base.fails && base.setting('configMapGenerator.0.behavior'),
    },
    {
      text: 'That makes a Secret. For a ConfigMap, the field is `configMapGenerator`.',
      when: ({ base }) => base.find('Secret'),
    },
    {
      text: 'The Deployment asks for `settings`, so the generator needs `name: settings`. kustomize adds the hash itself.',
      when: ({ base }) =>
        base.hasApp && ![undefined, 'settings'].includes(base.setting('configMapGenerator.0.name') as string),
    },
    {
      text: 'The ConfigMap is gone, but the Deployment still needs it. Now add the `configMapGenerator`.',
      when: ({ base }) => base.hasApp && !base.find('ConfigMap'),
    },
    {
      text: 'The name has no hash. Take out `disableNameSuffixHash`.',
      when: ({ base }) => base.find('ConfigMap', 'settings') && base.setting('configMapGenerator.0'),
    },
    {
      text: 'The ConfigMap needs both keys, in capitals: `LOG=info` and `THEME=dark`, each as an item under `literals`.',
      when: ({ base }) => base.hashedName('settings'),
    },
  ],
});
