import { defineGoal } from '../../lesson.ts';

export const goal = defineGoal({
  builds: ['prod'],
  editable: ['prod/kustomization.yaml'],
  release: '5.8.1',
  checks: [
    {
      text: '`HOST` is `db.prod`',
      when: ({ prod }) => prod.field('ConfigMap', 'data.HOST') === 'db.prod',
    },
    {
      text: '`PORT` still comes from the component',
      when: ({ prod }) => prod.writerOf(/^ {2}PORT:/) === 'components/db',
    },
    {
      text: 'The Deployment uses `db-` and a hash',
      when: ({ prod }) => prod.readsHashed('db'),
    },
  ],
  hints: [
    {
      text: 'No `behavior` can help: this generator runs before the component has made `db`. Remove it, and use a patch.',
      when: ({ prod }, source) =>
        prod.fails &&
        source('prod/kustomization.yaml').includes('configMapGenerator') &&
        !source('prod/kustomization.yaml').includes('behavior: merge'),
    },
    {
      text: 'The patch is there, but the generator still runs first, and fails. Remove all of `configMapGenerator`.',
      when: ({ prod }, source) =>
        prod.fails &&
        source('prod/kustomization.yaml').includes('configMapGenerator') &&
        source('prod/kustomization.yaml').includes('patches:'),
    },
    {
      text: 'All that follows `patch: |` is the text of the patch, so indent it further than the word `patch`.',
      when: ({ prod }, source) =>
        prod.fails && /^( *)- patch: \|\s*\n(?!\1 {3}) *\S/m.test(source('prod/kustomization.yaml')),
    },
  ],
});
