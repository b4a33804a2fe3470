// Hides the secrets of one build in what a diff shows of it.
import type { FieldDifference } from '../../../analysis/index.ts';
import { traceOf, type BuildResult } from '../../../engine/index.ts';
import { HIDDEN, SecretMask } from '../../../exchange/secrets/index.ts';
import type { FieldPath, ResourceId } from '../../../model/index.ts';
import { jsonText, mapItems, mapValues, revised, scalar, textOf, type Node } from '../../../yaml/index.ts';

/** kubectl keeps a copy of the whole object in this annotation. */
const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

export class MaskedValues {
  readonly #results: readonly BuildResult[];
  #mask: SecretMask | undefined;

  /** The results of both sides, so that neither the old nor the new secret is shown. */
  constructor(results: readonly BuildResult[]) {
    this.#results = results;
  }

  message(text: string): string {
    return this.#scanned().message(text);
  }

  /** Whole values are masked, since an excerpt could cut a secret in two. */
  difference(difference: FieldDifference, ids: readonly ResourceId[]): FieldDifference {
    const isSecret = ids.some(({ kind }) => kind === 'Secret');
    const masked = (node: Node, path: FieldPath): Node => {
      if (node.kind === 'sequence') return mapItems(node, (item) => masked(item, path));
      if (node.kind === 'mapping') return mapValues(node, (value, key) => masked(value, [...path, textOf(key)]));
      const isData = isSecret && (path[0] === 'data' || path[0] === 'stringData' || path.at(-1) === LAST_APPLIED);
      const key = path.findLast((part) => typeof part === 'string') ?? '';
      const value = isData ? HIDDEN : this.#scanned().value(key, node.value);
      return value === node.value ? node : revised(node, { value, tag: '!!str' });
    };
    const [left, right] = [difference.left, difference.right].map((node) => node && masked(node, difference.path));
    // A long text would be cut down to what differs, which is nothing.
    const isAllHidden = left && right && jsonText(left) === jsonText(right);
    const hidden = scalar(HIDDEN, '!!str');
    return isAllHidden ? { ...difference, left: hidden, right: hidden } : { ...difference, left, right };
  }

  /** The scan reads every file of the build, so it waits until something is to be shown. */
  #scanned(): SecretMask {
    const [first, ...others] = this.#results.map((result) => traceOf(result).workspace);
    return (this.#mask ??= new SecretMask([first!, ...others], ...this.#results));
  }
}
