import { defineGoal } from '../../lesson.ts';
import { equals } from '../../output.ts';
import { expects, lacks } from '../../questions.ts';

export const goal = defineGoal({
  builds: ['prod'],
  editable: ['prod/kustomization.yaml'],
  shows: 'Deployment',
  checks: [
    {
      text: 'All three have the label `env: prod`',
      question: expects('Deployment', 'web', { metadata: { labels: { env: 'prod' } } }),
      when: ({ prod }) => prod.allHave('metadata.labels.env', 'prod'),
    },
    {
      text: 'So does the Pod template',
      question: expects('Deployment', 'web', { spec: { template: { metadata: { labels: { env: 'prod' } } } } }),
      when: ({ prod }) => prod.field('Deployment', 'spec.template.metadata.labels.env') === 'prod',
    },
    {
      text: 'Both selectors are still just `app: web`',
      question: lacks('Deployment', 'web', 'spec.selector.matchLabels.env'),
      when: ({ prod }) =>
        equals(prod.field('Deployment', 'spec.selector.matchLabels'), { app: 'web' }) &&
        equals(prod.field('Service', 'spec.selector'), { app: 'web' }),
    },
  ],
  hints: [
    {
      text: 'The label has reached the selectors: `commonLabels` and `includeSelectors` both do that. Use `labels` with `includeTemplates`.',
      when: ({ prod }) => prod.field('Service', 'spec.selector.env') !== undefined,
    },
    {
      text: '`includeTemplates` belongs to the entry, so it starts in the same column as `pairs`.',
      when: ({ prod }) =>
        prod.problem('yaml-syntax', 'value-not-a-string')?.excerpt.includes('includeTemplates') ||
        /includeTemplates\s*:/.test(prod.problem('unknown-field')?.excerpt ?? '') ||
        prod.field('Service', 'metadata.labels.includeTemplates'),
    },
    {
      text: 'The resources have the label, but the Pod template does not. Add `includeTemplates: true` to the entry.',
      when: ({ prod }) => prod.allHave('metadata.labels.env', 'prod'),
    },
  ],
});
