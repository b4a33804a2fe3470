import { LIMITS } from '../../../../base/index.ts';
import { account, configMap, lines, list, manifest, type DiagnosticPage } from '../../page.ts';

const K = 'kustomization.yaml';
const RENDERED = { [K]: list('resources', 'rendered.yaml'), 'rendered.yaml': account('queue') };
const WITH_ACCOUNT = { [K]: list('resources', 'account.yaml'), 'account.yaml': account('shop') };
const HASHED = ['  annotations:', '    internal.config.kubernetes.io/needsHashSuffix: enabled'];

function jsonPatch(...target: string[]): DiagnosticPage['files'] {
  const patch = `- patch: '[{"op": "add", "path": "/secrets", "value": []}]'`;
  return { ...WITH_ACCOUNT, [K]: lines(WITH_ACCOUNT[K], 'patchesJson6902:', patch, ...target) };
}

export const REFUSAL_PAGES = {
  'plugin-disabled': {
    summary:
      'A generator or transformer is not `apiVersion: builtin`, and so is a separate program, which the playground cannot run.',
    files: { [K]: list('generators', 'queue.yaml'), 'queue.yaml': manifest('example.com/v1', 'QueueAccount', 'queue') },
    repair: { ...RENDERED, 'queue.yaml': null },
  },
  'remote-not-fetched': {
    summary:
      'A kustomization lists a URL whose files are not in the workspace. A build never uses the network by itself.',
    files: { [K]: list('resources', 'https://example.com/queue/rendered.yaml') },
    repair: RENDERED,
  },
  'kustomize-crashes': {
    summary: 'The real kustomize stops with a Go panic on this input, and has no message for it.',
    files: jsonPatch(),
    repair: jsonPatch('  target: {kind: ServiceAccount, name: shop}'),
  },
  'unknown-release': {
    summary: 'A link or a call names a release of kustomize that the playground does not have.',
    files: WITH_ACCOUNT,
    options: { release: '3.8.7' },
  },
  limit: {
    summary:
      "The workspace or the build exceeds one of the playground's limits. The real kustomize can probably build it.",
    files: {
      [K]: list('resources', 'deep.yaml'),
      'deep.yaml': configMap('deep', `nest: ${'['.repeat(LIMITS.nesting)}${']'.repeat(LIMITS.nesting)}`),
    },
    repair: { 'deep.yaml': configMap('deep', 'nest: flat') },
  },
  unsupported: {
    summary: 'The playground cannot compute the result that kustomize would give. It reports this, and does not guess.',
    files: { ...WITH_ACCOUNT, 'account.yaml': account('shop', ...HASHED) },
    repair: WITH_ACCOUNT,
  },
} satisfies Record<string, DiagnosticPage>;
