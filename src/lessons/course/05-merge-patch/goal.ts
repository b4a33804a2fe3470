import { defineGoal } from '../../lesson.ts';
import { at } from '../../output.ts';

export const goal = defineGoal({
  builds: ['prod'],
  editable: ['prod/env.yaml'],
  shows: 'Deployment',
  checks: [
    {
      text: '`REGION` is `eu`',
      when: ({ prod }) => at(prod.env('REGION'), 'value') === 'eu',
    },
    {
      text: '`DEBUG` is gone',
      when: ({ prod }) => prod.web('name') === 'web' && !prod.env('DEBUG'),
    },
    {
      text: '`MODE` is kept, in the one container',
      when: ({ prod }) => prod.containers.length === 1 && prod.env('MODE') !== undefined,
    },
  ],
  hints: [
    {
      text: 'There is a second container now. Any name but `web` in the list of containers adds one. Check that name, and that your variables are indented under `env`.',
      when: ({ prod }) => prod.containers.length > 1,
    },
    {
      text: 'In YAML, the indent says where a line belongs. Each `-` must sit right under that of `- name: MODE`.',
      when: ({ prod }, source) => prod.fails && /^ {0,6}- name: (REGION|DEBUG)/m.test(source('prod/env.yaml')),
    },
  ],
});
