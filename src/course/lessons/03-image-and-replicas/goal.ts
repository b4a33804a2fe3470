import { defineGoal } from '../../lesson.ts';
import { expects, expectsInWeb } from '../../questions.ts';

export const goal = defineGoal({
  builds: ['prod', 'base'],
  editable: ['prod/kustomization.yaml', 'base/deployment.yaml'],
  shows: 'Deployment',
  checks: [
    {
      text: '`prod` runs `web:2.0`',
      question: expectsInWeb({ image: 'web:2.0' }),
      when: ({ prod }) => prod.web('image') === 'web:2.0',
    },
    {
      text: '`prod` has 3 replicas',
      question: expects('Deployment', 'web', { spec: { replicas: 3 } }),
      when: ({ prod }) => prod.field('Deployment', 'spec.replicas') === 3,
    },
    {
      text: '`base` keeps `web:1.0` and 1 replica',
      when: ({ base }) => base.web('image') === 'web:1.0' && base.field('Deployment', 'spec.replicas') === 1,
    },
  ],
  hints: [
    {
      text: "To YAML, a bare `2.0` is a number, and a tag must be text. Put it in quotes: `'2.0'`.",
      when: ({ prod }) => prod.problem('value-not-a-string')?.excerpt.includes('newTag'),
    },
    {
      text: 'That changes the base, and so every overlay that uses it. Undo it, and make the change in `prod`.',
      when: ({ base }) => base.web('image') === 'web:2.0' || base.field('Deployment', 'spec.replicas') === 3,
    },
  ],
});
