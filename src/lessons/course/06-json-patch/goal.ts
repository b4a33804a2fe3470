import { defineGoal } from '../../lesson.ts';
import { equals } from '../../output.ts';

export const goal = defineGoal({
  builds: ['prod'],
  editable: ['prod/kustomization.yaml', 'prod/tls.yaml'],
  shows: 'Deployment',
  checks: [
    {
      text: '`args` is `--port=8080`, then `--tls`',
      when: ({ prod }) => equals(prod.web('args'), ['--port=8080', '--tls']),
    },
  ],
  hints: [
    {
      text: '`--port=8080` is gone: the list was replaced whole, as a merge patch does. Use the JSON patch, with a path that ends in `/-`.',
      when: ({ prod }) => equals(prod.web('args'), ['--tls']),
    },
    {
      text: 'The target must stay, and must match only the Deployment: the Service and the Ingress have no containers.',
      when: ({ prod }, source) => prod.fails && !source('prod/kustomization.yaml').includes('kind:'),
    },
  ],
});
