import { defineGoal } from '../../lesson.ts';
import { expects } from '../../questions.ts';

export const goal = defineGoal({
  builds: ['base'],
  editable: ['base/kustomization.yaml'],
  checks: [
    {
      text: 'The output has the Deployment',
      question: expects('Deployment', 'web'),
      when: ({ base }) => base.all('Deployment').length === 1,
    },
    {
      text: 'It has the Service',
      question: expects('Service', 'web'),
      when: ({ base }) => base.all('Service').length === 1,
    },
    {
      text: 'It has the Ingress, and nothing more',
      question: expects('Ingress', 'web'),
      when: ({ base }) => base.all('Ingress').length === 1 && base.resources.length <= 3,
    },
  ],
  hints: [
    {
      text: 'kustomize has no wildcards. List each file by name, so that nothing gets into a build by accident.',
      when: ({ base }) => base.problem('wildcard-path') ?? base.problem('yaml-syntax')?.excerpt.includes('*'),
    },
    {
      text: 'A path starts from the folder of the kustomization, so leave out `base/`.',
      when: ({ base }) => /(?<![\w.-])base\//.test(base.problem('resource-not-found')?.excerpt ?? ''),
    },
  ],
});
