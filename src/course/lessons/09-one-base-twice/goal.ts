import { defineGoal } from '../../lesson.ts';
import { at } from '../../output.ts';
import { expects } from '../../questions.ts';

export const goal = defineGoal({
  builds: ['prod'],
  editable: ['prod/kustomization.yaml', 'team-a/kustomization.yaml', 'team-b/kustomization.yaml'],
  startsWith: 'duplicate-resource',
  checks: [
    {
      text: 'There are Deployments `a-web` and `b-web`',
      question: expects('Deployment', 'a-web'),
      when: ({ prod }) => ['a-web', 'b-web'].every((name) => prod.find('Deployment', name)),
    },
    {
      text: 'Each Ingress points at its own Service',
      when: ({ prod }) =>
        ['a-web', 'b-web'].every(
          (name) =>
            prod.find('Service', name) && at(prod.find('Ingress', name), 'spec.defaultBackend.service.name') === name,
        ),
    },
  ],
  hints: [
    {
      text: 'A prefix in `prod` comes too late: the copies collide as they are gathered. Put one in `team-a`, and one in `team-b`.',
      when: ({ prod }) => prod.problem('duplicate-resource') && prod.setting('namePrefix'),
    },
    {
      text: 'It builds, but the prefix in `prod` goes in front of the teams’ own. Take that one out.',
      when: ({ prod }) => prod.hasApp && prod.setting('namePrefix'),
    },
    {
      text: 'It builds, since copies in different namespaces do not collide. But both are still named `web`. For the goal, give each team a `namePrefix`.',
      when: ({ prod }) => prod.all('Deployment').filter((each) => at(each, 'metadata.name') === 'web').length === 2,
    },
    {
      text: 'It builds, since the names now differ. Give the other team its prefix too.',
      when: ({ prod }) =>
        prod.all('Deployment').length === 2 &&
        prod.find('Deployment', 'web') &&
        (prod.find('Deployment', 'a-web') ?? prod.find('Deployment', 'b-web')),
    },
    {
      text: 'Both copies build. For the names in the goal, the prefixes are `a-` and `b-`.',
      when: ({ prod }) => prod.all('Deployment').length === 2,
    },
    {
      text: 'It builds, but with one copy. `prod` needs to list both `team-a` and `team-b`.',
      when: ({ prod }) => prod.all('Deployment').length === 1,
    },
  ],
});
