// The words for a step's reason to leave a resource alone.
import { listed, quoted } from '../../base/index.ts';
import { apiVersionOf, type Resource, type Selector, type SelectorClause, type SkipReason } from '../../model/index.ts';
import type { Node } from '../../yaml/index.ts';
import { inNamespace } from '../names-in-words.ts';

export interface Skip {
  /** A clause in which "it" is the resource, such as "its name is `web`, not `wbe`". */
  readonly text: string;
  /** The user's text that decided, where the reason has one. */
  readonly node: Node | undefined;
}

/** `resource` is the state that the step tested. */
export function describeSkip(reason: SkipReason, resource: Resource): Skip {
  if (reason.because === 'opted-out') return { text: textOfSkip(reason, resource), node: reason.node };
  const node = reason.because === 'selector' ? reason.selector[reason.clause] : undefined;
  return { text: textOfSkip(reason, resource), node: reason.because === 'rejected' ? reason.selector.node : node };
}

function textOfSkip(reason: SkipReason, resource: Resource): string {
  const { id } = resource;
  switch (reason.because) {
    case 'selector':
      return failedClause(reason.selector, reason.clause, resource);
    case 'rejected':
      return 'an entry of `reject` matches it. In such an entry, the identity and the label selectors each reject on their own';
    case 'other-identity': {
      const { wanted } = reason;
      const parts = [
        wanted.kind !== id.kind && `its kind is ${quoted(id.kind)}, not ${quoted(wanted.kind)}`,
        wanted.name !== id.name && `its name is ${quoted(id.name)}, not ${quoted(wanted.name)}`,
        apiVersionOf(wanted) !== apiVersionOf(id) &&
          `its apiVersion is ${quoted(apiVersionOf(id))}, not ${quoted(apiVersionOf(wanted))}`,
      ].filter((part) => part !== false);
      return parts.length > 0 ? listed(parts) : `it is ${inNamespace(id.namespace)}, and the patch is for another`;
    }
    case 'other-name':
      return `its name is ${quoted(id.name)}, not ${quoted(reason.wanted)}`;
    case 'kind-exempt':
      return `kustomize never does this to the kind ${quoted(id.kind)}`;
    case 'no-field-spec':
      return `kustomize knows no field for this in the kind ${quoted(id.kind)}`;
    case 'made-by-helm':
      return 'it comes from a Helm chart, and this release leaves the namespace of those alone';
    case 'opted-out':
      return 'it has `kustomize.toolkit.fluxcd.io/substitute: disabled`';
    case 'no-hash-wanted':
      return 'only a generated resource gets a hash, and only if `disableNameSuffixHash` is off';
  }
}

export function failedClause(selector: Selector, clause: SelectorClause, { id }: Resource): string {
  const asked = selector[clause].value;
  if (clause === 'labelSelector') return `its labels do not match ${quoted(asked)} at this point`;
  if (clause === 'annotationSelector') return `its annotations do not match ${quoted(asked)} at this point`;
  if (id[clause] === asked) return `\`${clause}\` is read as a regular expression, which does not match its own text`;
  return id[clause] === ''
    ? `it has no ${clause} at this point`
    : `its ${clause} is ${quoted(id[clause])}, not ${quoted(asked)}`;
}
