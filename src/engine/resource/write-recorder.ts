import type { FieldPath, Removal, Step, WriteCause } from '../../model/index.ts';
import { mapChildren, withWrite, type Node, type Span } from '../../yaml/index.ts';

/** Records the writes of one step to one resource. Every write goes through here, so each has its cause. */
export class WriteRecorder {
  readonly step: Step;
  readonly removals: Removal[] = [];
  /** Set by a step that makes a whole new document, in which no two fields share a node. */
  hasCopiedDocument = false;
  readonly #namesRead: Set<string> | undefined;
  #hasWritten = false;
  #linkedWrites: Map<symbol, Node> | undefined;

  constructor(step: Step, namesRead?: Set<string>) {
    this.step = step;
    this.#namesRead = namesRead;
  }

  /** Notes that the result depends on what the step's `OtherInputs` give for this name. */
  read(name: string): void {
    this.#namesRead?.add(name);
  }

  /** `value`, marked as written by this step in place of `replaced`. */
  write<Written extends Node>(value: Written, replaced: Node | undefined, cause: WriteCause): Written {
    this.#hasWritten = true;
    const earlier = replaced?.write;
    const link = earlier ? earlier.link : replaced ? undefined : cause.link;
    // kustomize visits some fields twice in a step; that is one write.
    const isRepeat = earlier?.step === this.step && earlier.span === cause.span;
    const write = {
      step: this.step,
      span: cause.span,
      replaced: isRepeat ? earlier.replaced : replaced,
      because: cause.because,
      parts: cause.parts,
      incidental: cause.incidental,
      link,
    };
    const written = withWrite(value, write);
    if (earlier?.link) (this.#linkedWrites ??= new Map()).set(earlier.link, written);
    return written;
  }

  /** Like `write`, for a whole tree: `causeOf` gives each node's cause. */
  writeTree(value: Node, replaced: Node | undefined, causeOf: (node: Node) => WriteCause): Node {
    const withChildren = mapChildren(value, (child) => this.writeTree(child, undefined, causeOf));
    return this.write(withChildren, replaced, causeOf(value));
  }

  /** Writes a tree that the user wrote, such as a patch: each node is its own cause. */
  writeAsGiven(value: Node, replaced: Node | undefined): Node {
    return this.writeTree(value, replaced, (node) => ({ span: node.span ?? this.step.span }));
  }

  /** Whether the step wrote or removed anything. Otherwise it has at most restyled the document. */
  get wasUsed(): boolean {
    return this.#hasWritten || this.removals.length > 0;
  }

  /** The cause to record for a change that nobody asked this step for. */
  get sideEffect(): WriteCause {
    return { span: this.step.span, incidental: true };
  }

  remove(path: FieldPath, node: Node, how: Removal['how'], span: Span = this.step.span): void {
    this.removals.push({ path, node, how, span });
  }

  /** Carries each write to a linked node over to the other fields that hold it. */
  carryLinkedWrites<Root extends Node>(root: Root): Root {
    const writes = this.#linkedWrites;
    if (!writes) return root;
    this.#linkedWrites = undefined;
    const visit = (node: Node): Node => {
      const latest = node.write?.link && writes.get(node.write.link);
      if (!latest?.write) return mapChildren(node, visit);
      return node.write?.step === this.step ? latest : withWrite(latest, { ...latest.write, incidental: true });
    };
    return mapChildren(root, visit);
  }
}
