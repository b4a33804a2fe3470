import { defineGoal } from '../../lesson.ts';
import { expects } from '../../questions.ts';

export const goal = defineGoal({
  builds: ['prod'],
  editable: ['prod/kustomization.yaml'],
  shows: 'Deployment',
  checks: [
    {
      text: 'The app has both `SMALL` and `HA`',
      when: ({ prod }) => Boolean(prod.env('SMALL') && prod.env('HA')),
    },
    {
      text: 'It has 5 replicas, set by `ha`',
      question: expects('Deployment', 'web', { spec: { replicas: 5 } }),
      when: ({ prod }) =>
        prod.field('Deployment', 'spec.replicas') === 5 && prod.writerOf(/^ {2}replicas:/) === 'components/ha',
    },
  ],
  hints: [
    {
      text: 'Removing a component removes everything that it does, including its variable. Keep both, and change their order.',
      when: ({ prod }) => prod.hasApp && !(prod.env('SMALL') && prod.env('HA')),
    },
    {
      text: 'That works, since an overlay’s own fields run after its components. But now the number is in two places. Let `ha` set it.',
      when: ({ prod }) => prod.writerOf(/^ {2}replicas: 5$/) === 'prod',
    },
  ],
});
