import { defineGoal } from '../../lesson.ts';
import { expects } from '../../questions.ts';

export const goal = defineGoal({
  builds: ['prod', 'base'],
  editable: ['prod/kustomization.yaml', 'base/kustomization.yaml'],
  checks: [
    {
      text: 'All three are in the namespace `prod`',
      question: expects('Deployment', 'prod-web', { metadata: { namespace: 'prod' } }),
      when: ({ prod }) => prod.allHave('metadata.namespace', 'prod'),
    },
    {
      text: 'All three are named `prod-web`',
      question: expects('Deployment', 'prod-web'),
      when: ({ prod }) => prod.allHave('metadata.name', 'prod-web'),
    },
    {
      text: 'The Ingress points at `prod-web`',
      question: expects('Ingress', 'prod-web', { spec: { defaultBackend: { service: { name: 'prod-web' } } } }),
      when: ({ prod }) => prod.field('Ingress', 'spec.defaultBackend.service.name') === 'prod-web',
    },
    {
      text: '`base` still gives plain `web`',
      when: ({ base }) => base.allHave('metadata.name', 'web') && base.allHave('metadata.namespace', undefined),
    },
  ],
  hints: [
    {
      text: 'A kustomization may read files only in or below its own folder. Outside that folder, it can list only whole folders: list `../base`.',
      when: ({ prod }) => prod.problem('file-outside-root'),
    },
    {
      text: 'That changes the base, and so every overlay that uses it. Make the change in `prod`.',
      when: ({ base }) =>
        base.hasApp && !(base.allHave('metadata.name', 'web') && base.allHave('metadata.namespace', undefined)),
    },
    {
      text: 'The prefix is used just as you write it, so it needs its own dash: `prod-`.',
      when: ({ prod }) => prod.allHave('metadata.name', 'prodweb'),
    },
  ],
});
