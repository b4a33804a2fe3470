import { defineGoal } from '../../lesson.ts';
import { at } from '../../output.ts';
import { expectsInWeb, lacks } from '../../questions.ts';

export const goal = defineGoal({
  builds: ['prod'],
  editable: ['prod/env.yaml'],
  shows: 'Deployment',
  checks: [
    {
      text: '`REGION` is `eu`',
      question: expectsInWeb({ env: [{ name: 'REGION', value: 'eu' }] }),
      when: ({ prod }) => at(prod.env('REGION'), 'value') === 'eu',
    },
    {
      text: '`DEBUG` is gone',
      question: lacks('Deployment', 'web', 'spec.template.spec.containers.[name=web].env.[name=DEBUG]'),
      when: ({ prod }) => prod.web('name') === 'web' && !prod.env('DEBUG'),
    },
    {
      text: '`MODE` is still `live`, in the one container',
      question: expectsInWeb({ env: [{ name: 'MODE', value: 'live' }] }),
      when: ({ prod }) => prod.containers.length === 1 && at(prod.env('MODE'), 'value') === 'live',
    },
  ],
  hints: [
    {
      text: 'There is a second container now. Any name but `web` in the list of containers adds one. Check that name, and that your variables are indented under `env`.',
      when: ({ prod }) => prod.containers.length > 1,
    },
    {
      text: 'In YAML, the indent says where a line belongs. Each `-` must sit right under that of `- name: MODE`.',
      when: ({ prod }) => /^\s*-/.test(prod.problem('patch-unreadable')?.excerpt ?? ''),
    },
    {
      text: 'The whole container is gone. `$patch: delete` removes the list item that contains it, so put it right under `- name: DEBUG`.',
      when: ({ prod }) => prod.hasApp && prod.containers.length === 0,
    },
    {
      text: '`MODE` is gone. `$patch: delete` must stand right under `- name: DEBUG`, lined up with `name`, and have no dash of its own.',
      when: ({ prod }) => prod.hasApp && !prod.env('MODE'),
    },
    {
      text: '`MODE` is no longer `live`. Keep its two lines in the patch, and add the new items after them.',
      when: ({ prod }) => prod.hasApp && at(prod.env('MODE'), 'value') !== 'live',
    },
    {
      text: '`DEBUG` got a new field, and is still there. The directive starts with a dollar sign: `$patch: delete`.',
      when: ({ prod }) => Object.keys(prod.env('DEBUG') ?? {}).some((key) => key !== 'name' && key !== 'value'),
    },
    {
      text: '`DEBUG` lost its value, but is still in the list. To remove the whole item, write `$patch: delete` in place of `value`.',
      when: ({ prod }) => prod.env('DEBUG') && !at(prod.env('DEBUG'), 'value'),
    },
    {
      text: '`REGION` is there. Under its name it needs `value: eu`.',
      when: ({ prod }) => prod.env('REGION') && at(prod.env('REGION'), 'value') !== 'eu',
    },
    {
      text: '`DEBUG` comes from the base, so leaving it out of the patch keeps it. Add `- name: DEBUG` with `$patch: delete`.',
      when: ({ prod }) => prod.env('REGION') && prod.env('DEBUG'),
    },
  ],
});
