import { getOrCreate } from '../../../base/index.ts';
import type { Gvk, ReleaseFlags } from '../../../model/index.ts';
import type { Node, Scalar, Source } from '../../../yaml/index.ts';
import { crash, fail } from '../../errors/abort.ts';
import { BUILTIN } from './builtin.ts';
import type { Catalogue, FieldSchema } from './catalogue.ts';
import { catalogueOf, schemaInComment } from './custom.ts';

const BUILTIN_VERSION = 'v1.21.2';
const KUSTOMIZE_GROUP = 'kustomize.config.k8s.io';

/**
 * kustomize has one schema for the whole build, and reads it when it first needs it. So whether a base's `openapi`
 * file replaces the built-in types, overrides them or yields to them depends on what was built before that base.
 */
export interface SchemaState {
  /** The first `openapi` field in the build is the only one that counts. */
  readonly isChosen: boolean;
  readonly custom: Source | undefined;
  readonly isRead: boolean;
  /**
   * `wanted`: kustomize was asked whether a kind has a namespace before it read the built-in types, so it reads them
   * with the next schema.
   */
  readonly builtin: 'unread' | 'wanted' | 'read';
  /** The catalogues read so far. For each type, the first one that has it wins. */
  readonly catalogues: readonly Catalogue[];
}

export class Schemas {
  state: SchemaState = { isChosen: false, custom: undefined, isRead: false, builtin: 'unread', catalogues: [] };
  readonly #flags: ReleaseFlags;
  readonly #resolving = new Set<string>();
  #types: { state: SchemaState; known: Map<Catalogue, Map<string, FieldSchema | undefined>> } | undefined;

  constructor(flags: ReleaseFlags) {
    this.#flags = flags;
  }

  /** Tells apart the states that one build goes through. */
  get stage(): string {
    const { isChosen, isRead, builtin, catalogues } = this.state;
    return [isChosen, isRead, builtin, catalogues.length].join();
  }

  /** Takes in a kustomization's `openapi` field. */
  choose(version: Scalar | undefined, custom: Source | undefined): void {
    if (this.state.isChosen || !(custom || version?.value)) return;
    if (custom && version) fail({ code: 'schema-twice', span: version.span });
    const spelled = (text: string): string => (this.#flags['openapi-version-exact'] ? text : text.replaceAll('.', ''));
    if (version && spelled(version.value) !== spelled(BUILTIN_VERSION)) {
      fail({ code: 'schema-version-unknown', span: version.span });
    }
    this.state = { ...this.state, isChosen: true, custom, isRead: false };
  }

  isClusterScoped(gvk: Gvk): boolean {
    const known = BUILTIN.isClusterScoped(gvk);
    if (known !== undefined) return known;
    if (this.state.custom || !this.#flags['base-schema-loads-first']) this.#read();
    else if (this.state.builtin === 'unread') this.state = { ...this.state, builtin: 'wanted' };
    return this.state.catalogues.some((catalogue) => catalogue.isClusterScoped(gvk));
  }

  forKind(gvk: Gvk): FieldSchema | undefined {
    this.#read();
    // The types of kustomize's own files are always there.
    for (const catalogue of gvk.group === KUSTOMIZE_GROUP ? [BUILTIN] : this.state.catalogues) {
      const name = catalogue.typeNameOf(gvk);
      if (name !== undefined) return this.#typeIn(catalogue, name);
    }
    return undefined;
  }

  /** The same object each time, so that a merge can tell that it has met this type before. */
  #typeIn(catalogue: Catalogue, name: string): FieldSchema | undefined {
    if (this.#types?.state !== this.state) this.#types = { state: this.state, known: new Map() };
    const known = getOrCreate(this.#types.known, catalogue, () => new Map<string, FieldSchema | undefined>());
    return getOrCreate(known, name, () => catalogue.type(name, this.#resolve));
  }

  inCommentOf(node: Node | undefined): FieldSchema | undefined {
    return node?.comments && schemaInComment(node, this.#resolve);
  }

  readonly #resolve = (name: string): FieldSchema | undefined => {
    if (this.#resolving.has(name)) crash(`the schema's type \`${name}\` is only a reference to itself`);
    this.#resolving.add(name);
    let found: FieldSchema | undefined;
    for (const catalogue of this.state.catalogues) found ??= this.#typeIn(catalogue, name);
    this.#resolving.delete(name);
    return found;
  };

  #read(): void {
    const { isRead, custom, builtin, catalogues } = this.state;
    if (isRead) return;
    const readsBuiltin = !custom || builtin === 'wanted';
    const added = [...(readsBuiltin ? [BUILTIN] : []), ...(custom ? [catalogueOf(custom)] : [])];
    this.state = {
      ...this.state,
      isRead: true,
      builtin: readsBuiltin ? 'read' : builtin,
      catalogues: [...added, ...catalogues],
    };
  }
}

export function isSameSchemaState(left: SchemaState, right: SchemaState): boolean {
  if (left === right) return true;
  return (
    left.isChosen === right.isChosen &&
    left.custom === right.custom &&
    left.isRead === right.isRead &&
    left.builtin === right.builtin &&
    left.catalogues.length === right.catalogues.length &&
    left.catalogues.every((catalogue, index) => catalogue === right.catalogues[index])
  );
}
