// Hides the secrets of one build in what a diff shows of it.
import type { FieldDifference } from '../../../analysis/index.ts';
import { groupBy } from '../../../base/index.ts';
import { traceOf, type BuildResult } from '../../../engine/index.ts';
import { HIDDEN, SecretMask } from '../../../exchange/secrets/index.ts';
import type { FieldPath, ResourceId } from '../../../model/index.ts';
import { jsonText, mapItems, scalar, textOf, withEntries, type Node } from '../../../yaml/index.ts';

/** kubectl keeps a copy of the whole object in this annotation. */
const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
const HIDDEN_NODE = scalar(HIDDEN, '!!str');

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
    const isData = (path: FieldPath) => isSecret && (path[0] === 'data' || path[0] === 'stringData');
    // In an env file, a line of a secret can be read as a key.
    const maskedKey = (key: string, parent: FieldPath): string =>
      isData(parent) ? this.message(`"${key}"`).slice(1, -1) : this.#scanned().value('', key);
    const masked = (node: Node, path: FieldPath): Node => {
      if (isSecret && path.at(-1) === LAST_APPLIED) return HIDDEN_NODE;
      if (isData(path) && (path.length > 1 || node.kind !== 'mapping')) return HIDDEN_NODE;
      if (node.kind === 'sequence') return mapItems(node, (item) => masked(item, path));
      if (node.kind === 'mapping') {
        const entries = node.entries.map(({ key, value }) => ({
          key: scalar(maskedKey(textOf(key), path), '!!str'),
          value: masked(value, [...path, textOf(key)]),
        }));
        // Two keys may look alike by now, and a mapping cannot have both.
        return withEntries(
          node,
          groupBy(entries, ({ key }) => key.value).map(([first]) => first),
        );
      }
      const value = this.#scanned().value(path.findLast((part) => typeof part === 'string') ?? '', node.value);
      return value === node.value ? node : scalar(value, '!!str');
    };
    const [left, right] = [difference.left, difference.right].map((node) => node && masked(node, difference.path));
    const path = difference.path
      .slice(0, isData(difference.path) ? 2 : undefined)
      .map((part, at, all) => (typeof part === 'string' ? maskedKey(part, all.slice(0, at)) : part));
    // A long text would be cut down to what differs, which is nothing.
    const isAllHidden = left && right && jsonText(left) === jsonText(right);
    return { ...difference, path, left: isAllHidden ? HIDDEN_NODE : left, right: isAllHidden ? HIDDEN_NODE : right };
  }

  /** The scan reads every file of the build, so it waits until something is to be shown. */
  #scanned(): SecretMask {
    if (this.#mask) return this.#mask;
    const [first, ...others] = this.#results.map((result) => traceOf(result).workspace);
    return (this.#mask = new SecretMask([first!, ...others], ...this.#results));
  }
}
