import { defineGoal } from '../../lesson.ts';
import { equals } from '../../output.ts';
import { expectsInWeb } from '../../questions.ts';

export const goal = defineGoal({
  builds: ['prod'],
  editable: ['prod/kustomization.yaml', 'prod/tls.yaml'],
  shows: 'Deployment',
  startsWith: 'patch-matches-nothing',
  checks: [
    {
      text: '`args` is `--port=8080`, then `--tls`',
      question: expectsInWeb({ args: ['--port=8080', '--tls'] }),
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
      when: ({ prod }) =>
        prod.problem('json-patch-needs-target') ??
        (prod.problem('json-path-missing') && !prod.setting('patches.0.target.kind')),
    },
  ],
});
