// Only the docs and the tests load these.
import { configMap, generator, lines, list, type Page } from '../page.ts';

export const SURPRISE_PAGES = {
  'merge-adds-no-hash': {
    summary:
      'A generator merges into a ConfigMap or Secret from a file, and the name gets no hash. The first definition decides.',
    files: {
      'kustomization.yaml': lines(list('resources', 'base'), generator('mail', 'PORT=587', 'behavior: merge')),
      'base/kustomization.yaml': list('resources', 'mail.yaml'),
      'base/mail.yaml': configMap('mail', 'HOST: relay'),
    },
  },
} satisfies Record<string, Page>;
