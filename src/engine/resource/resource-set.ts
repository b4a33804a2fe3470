import { LIMITS } from '../../base/index.ts';
import {
  idOfNode,
  isSameGvk,
  NO_NAMESPACE,
  type AnnotatedDocument,
  type Change,
  type Resource,
  type ResourceId,
  type SharedAliases,
  type Step,
} from '../../model/index.ts';
import type { Mapping } from '../../yaml/index.ts';
import { fail } from '../errors/abort.ts';
import { readBuildAnnotations } from './build-annotations.ts';
import { once, type OtherInputs, type WorkContext } from './earlier-work.ts';
import { effectiveId, effectiveIdsOf, effectiveNamespace, hasHadId, isSameId } from './identities.ts';
import { NameIndex } from './name-index.ts';
import { amended, nextState, type Amendment, type ResourceChange } from './next-state.ts';
import { hasHadName, previousIds } from './resource.ts';
import type { Schemas } from './schema/schemas.ts';
import { SlotIndex, type Attribute } from './slot-index.ts';
import { WriteRecorder } from './write-recorder.ts';

/** A resource's position in a set, which stays while the resource changes. */
export interface Slot {
  readonly position: number;
  readonly resource: Resource;
}

interface OpenSlot {
  readonly position: number;
  resource: Resource;
  isRemoved: boolean;
  /** Its entry in the last step that changed it. */
  change: { step: Step; entry: Change } | undefined;
  /** The last step that was asked to edit it, and how often it was asked before. */
  editor: Step | undefined;
  turn: number;
}

/** The resources that a layer has so far, in order, indexed by their present and earlier identities. */
export class ResourceSet {
  readonly #build: WorkContext;
  readonly #schemas: Schemas;
  readonly #slots: OpenSlot[] = [];
  readonly #byPresentName = new NameIndex<OpenSlot>(
    ({ resource }) => [resource.id],
    ({ resource }, name) => resource.id.name === name,
  );
  readonly #byAnyName = new NameIndex<OpenSlot>(
    ({ resource }) => [...previousIds(resource), resource.id],
    ({ resource }, name) => hasHadName(resource, name),
  );
  readonly #byAttribute = new SlotIndex(this.#slots);
  /** Slots whose identity changed since they were last known to be unique. */
  readonly #renamed = new Set<OpenSlot>();
  #snapshot: readonly Resource[] | undefined;

  constructor(build: WorkContext) {
    this.#build = build;
    this.#schemas = build.schemas;
  }

  slots(): Slot[] {
    return this.#slots.filter((slot) => !slot.isRemoved);
  }

  resources(): readonly Resource[] {
    return (this.#snapshot ??= this.slots().map((slot) => slot.resource));
  }

  /** The namespace by which identities are compared. */
  effectiveNamespace(id: ResourceId): string {
    return effectiveNamespace(this.#schemas, id);
  }

  /** The present identity, in the form in which earlier ones are kept. */
  effectiveId({ id }: Pick<Resource, 'id'>): ResourceId {
    return effectiveId(this.#schemas, id);
  }

  /** Adds a resource that this step read or generated. */
  create(step: Step, document: AnnotatedDocument, aliases?: SharedAliases): Slot {
    const { node, buildAnnotations } = document;
    const run = (): Resource => ({
      node,
      buildAnnotations,
      id: idOfNode(node),
      varNames: [],
      aliases,
      step,
      removals: [],
      earlier: undefined,
    });
    const resource = once(this.#build, step, node, { run }).result;
    const slot = this.#append(resource);
    this.#record(slot, step, undefined, resource);
    return slot;
  }

  /** Adds a resource that a base gave. */
  add(resource: Resource): Slot {
    return this.#append(resource);
  }

  /**
   * Changes a resource. `change` may depend only on the resource, the step's settings and `others`, since a rebuild
   * skips it where those are the same. Gives the names that `change` asked `others` for.
   */
  edit(slot: Slot, step: Step, change: ResourceChange, others?: OtherInputs): ReadonlySet<string> {
    const open = slot as OpenSlot;
    const { resource } = open;
    open.turn = open.editor === step ? open.turn + 1 : 0;
    open.editor = step;
    const run = (names: Set<string>) => nextState(resource, new WriteRecorder(step, names), change);
    const { result, namesRead } = once(this.#build, step, resource, { others, turn: open.turn, run });
    if (!result) this.remove(slot, step);
    else if (result !== resource) {
      this.#replace(open, result);
      if (result.step === step) this.#record(open, step, resource, result);
    }
    return namesRead;
  }

  /** Changes a resource without adding a state to its history. */
  amend(slot: Slot, fields: Amendment): void {
    this.#replace(slot as OpenSlot, amended(slot.resource, fields));
  }

  remove(slot: Slot, step: Step): void {
    (slot as OpenSlot).isRemoved = true;
    this.#snapshot = undefined;
    this.#record(slot as OpenSlot, step, slot.resource, undefined);
  }

  withPresentId(id: ResourceId): Slot[] {
    const namespace = this.effectiveNamespace(id);
    return this.#byPresentName.find(
      id.name,
      namespace,
      ({ resource: { id: other } }) =>
        other === id ||
        (isSameGvk(other, id) && other.name === id.name && this.effectiveNamespace(other) === namespace),
    );
  }

  /** The resources that have or once had this identity. `wanted` must have an effective namespace. */
  withAnyId(wanted: ResourceId): Slot[] {
    return this.#byAnyName.find(wanted.name, wanted.namespace, ({ resource }) =>
      hasHadId(this.#schemas, resource, wanted),
    );
  }

  /** Candidates for having this name, now or earlier. The caller must check each. */
  named(name: string): Slot[] {
    return this.#byAnyName.find(name, NO_NAMESPACE, () => true);
  }

  /** Candidates for having one of these values. The caller must check each. */
  having(attribute: Attribute, values: readonly string[]): Slot[] {
    return this.#byAttribute.find(attribute, values);
  }

  countHaving(attribute: Attribute, values: readonly string[]): number {
    return this.#byAttribute.count(attribute, values);
  }

  /** Every identity a resource has had, with effective namespaces. */
  idsOf(resource: Resource): ResourceId[] {
    return effectiveIdsOf(this.#schemas, resource);
  }

  /** Two resources that renaming has given one identity, if there are any. */
  findClash(): { first: Resource; second: Resource } | undefined {
    let clash: [Slot, Slot] | undefined;
    for (const slot of this.#renamed) {
      const [first, second] = slot.isRemoved ? [] : this.withPresentId(slot.resource.id);
      if (!first || !second) this.#renamed.delete(slot);
      else if (!clash || second.position < clash[1].position) clash = [first, second];
    }
    return clash && { first: clash[0].resource, second: clash[1].resource };
  }

  failOnClash(): void {
    const clash = this.findClash();
    if (clash) fail({ code: 'duplicate-resource', span: clash.second.node.span, ...clash });
  }

  #append(resource: Resource): OpenSlot {
    const first = this.withPresentId(resource.id)[0]?.resource;
    if (first) fail({ code: 'duplicate-resource', span: resource.node.span, first, second: resource });
    if (this.#slots.length >= LIMITS.resources) fail({ code: 'limit', span: undefined, limit: 'resources' });
    const slot = {
      position: this.#slots.length,
      resource,
      isRemoved: false,
      change: undefined,
      editor: undefined,
      turn: 0,
    };
    this.#slots.push(slot);
    this.#snapshot = undefined;
    this.#byPresentName.update(slot);
    this.#byAnyName.update(slot);
    this.#byAttribute.update(slot);
    return slot;
  }

  #replace(slot: OpenSlot, resource: Resource): void {
    const before = slot.resource;
    slot.resource = resource;
    this.#snapshot = undefined;
    this.#byAttribute.update(slot);
    const isRenamed = !isSameId(resource.id, before.id);
    if (isRenamed) {
      this.#renamed.add(slot);
      this.#byPresentName.update(slot);
    }
    if (isRenamed || resource.buildAnnotations !== before.buildAnnotations) this.#byAnyName.update(slot);
  }

  #record(slot: OpenSlot, step: Step, before: Resource | undefined, after: Resource | undefined): void {
    if (slot.change?.step === step) {
      slot.change.entry.after = after;
      return;
    }
    slot.change = { step, entry: { before, after } };
    step.changes.push(slot.change.entry);
  }
}

/** kustomize checks the documents of one text against each other, before it checks them against the rest. */
export function failOnRepeatedId(build: WorkContext, step: Step, documents: readonly Mapping[]): void {
  if (documents.length < 2) return;
  const [trial, scratch] = [new ResourceSet({ ...build, earlier: undefined }), { ...step, changes: [] }];
  for (const document of documents) trial.create(scratch, readBuildAnnotations(document));
}
