import { defineGoal } from '../../lesson.ts';
import { expects, expectsInWeb } from '../../questions.ts';

export const goal = defineGoal({
  builds: ['prod'],
  editable: ['prod/kustomization.yaml'],
  release: '5.8.1',
  startsWith: 'merge-before-component',
  checks: [
    {
      text: '`HOST` is `db.prod`',
      question: expects('ConfigMap', 'db-<hash>', { data: { HOST: 'db.prod' } }),
      when: ({ prod }) => prod.field('ConfigMap', 'data.HOST') === 'db.prod',
    },
    {
      text: '`PORT` still comes from the component',
      when: ({ prod }) => prod.writerOf(/^ {2}PORT:/) === 'components/db',
    },
    {
      text: 'The Deployment uses `db-` and a hash',
      question: expectsInWeb({ envFrom: [{ configMapRef: { name: 'db-<hash>' } }] }),
      when: ({ prod }) => prod.readsHashed('db'),
    },
  ],
  hints: [
    {
      text: 'No `behavior` can help: this generator runs before the component has made `db`. Remove it, and use a patch.',
      when: ({ prod }) =>
        prod.fails && prod.setting('configMapGenerator.0') && prod.setting('configMapGenerator.0.behavior') !== 'merge',
    },
    {
      text: 'The patch is there, but the generator still runs first, and fails. Remove all of `configMapGenerator`.',
      when: ({ prod }) => prod.problem('merge-before-component') && prod.setting('patches.0'),
    },
    {
      text: 'All that follows `patch: |` is the text of the patch, so indent it further than the word `patch`.',
      when: ({ prod }) =>
        /^\s*(?:apiVersion|kind|metadata|data):/.test(prod.problem('unknown-field', 'yaml-syntax')?.excerpt ?? ''),
    },
    {
      text: 'The patch is text inside the kustomization, so it needs a `|` after `patch:`.',
      when: ({ prod }) => prod.problem('inline-patch-not-text'),
    },
    {
      text: 'A patch finds its resource by `apiVersion`, `kind` and `name`. These are `v1`, `ConfigMap` and `db`, with no hash.',
      when: ({ prod }) => prod.problem('patch-target-missing'),
    },
    {
      text: 'In a patch, `data` is a mapping: write `HOST: db.prod`, with a colon and a space.',
      when: ({ prod }) => prod.problem('wrong-shape')?.excerpt.includes('data'),
    },
    {
      text: 'Keep the component under `components`: it brings `PORT`, and makes the Deployment read `db`.',
      when: ({ prod }) => prod.hasApp && !prod.setting('components.0'),
    },
    {
      text: 'It builds, but nothing changes `HOST` now. Add the patch from the text.',
      when: ({ prod }) =>
        prod.hasApp && !prod.setting('patches.0') && prod.field('ConfigMap', 'data.HOST') === 'localhost',
    },
    {
      text: '`HOST` is not `db.prod` yet. In the patch, `data` starts in the same column as `metadata`, and has `HOST: db.prod` under it.',
      when: ({ prod }) => prod.hasApp && prod.field('ConfigMap', 'data.HOST') !== 'db.prod',
    },
    {
      text: 'Leave `PORT` out of your change, so that it still comes from the component.',
      when: ({ prod }) => prod.hasApp && prod.writerOf(/^ {2}PORT:/) !== 'components/db',
    },
  ],
});
