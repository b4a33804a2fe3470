import type { Node } from '../yaml/node.ts';
import type { Span } from '../yaml/source.ts';

/** Why a node stands where it does. */
export interface Write {
  /** The user's text that asked for it. */
  readonly span: Span;
  readonly replaced: Node | undefined;
}
