import { defineGoal } from '../../lesson.ts';
import { expects, lacks } from '../../questions.ts';

export const goal = defineGoal({
  builds: ['prod', 'staging', 'dev'],
  editable: [
    'components/cache/kustomization.yaml',
    'prod/kustomization.yaml',
    'staging/kustomization.yaml',
    'dev/kustomization.yaml',
  ],
  checks: [
    {
      text: '`prod` has the Service `cache` and the variable `CACHE`',
      question: expects('Service', 'cache'),
      when: ({ prod }) => Boolean(prod.find('Service', 'cache') && prod.env('CACHE')),
    },
    {
      text: 'So does `staging`',
      question: expects('Service', 'cache'),
      of: 'staging',
      when: ({ staging }) => Boolean(staging.find('Service', 'cache') && staging.env('CACHE')),
    },
    {
      text: '`dev` has neither',
      question: lacks('Service', 'cache'),
      of: 'dev',
      when: ({ dev }) => dev.hasApp && !dev.find('Service', 'cache') && !dev.env('CACHE'),
    },
  ],
  hints: [
    {
      text: 'A component cannot go under `resources`, where each folder is built on its own. List it under `components`.',
      when: ({ prod, staging }) =>
        [prod, staging].some(
          (overlay) =>
            overlay.problem('component-misplaced') && String(overlay.setting('resources')).includes('components/cache'),
        ),
    },
    {
      text: 'The Service is there, but not the variable. List `env.yaml` under `patches` in the component.',
      when: ({ prod, staging }) =>
        [prod, staging].some((overlay) => overlay.find('Service', 'cache') && !overlay.env('CACHE')),
    },
  ],
});
