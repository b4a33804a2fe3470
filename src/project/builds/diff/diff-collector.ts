// Compares the two results of each build, and gathers what differs.
import {
  CauseFinder,
  describeField,
  lineOfNode,
  outputLineAt,
  resourceChanges,
  unknownVariablesAt,
  type BothSides,
  type ChangedLines,
  type ComparedValue,
  type FieldDifference,
  type ResourceChange,
} from '../../../analysis/index.ts';
import { groupBy, listed, quoted } from '../../../base/index.ts';
import { explainRefusals } from '../../../diagnostics/cluster/index.ts';
import {
  firstState,
  traceOf,
  wordCause,
  type Builder,
  type BuildResult,
  type OutputResource,
  type Trace,
} from '../../../engine/index.ts';
import { HIDDEN } from '../../../exchange/secrets/index.ts';
import { jsonText, nodesIn, placeOf, type Node } from '../../../yaml/index.ts';
import type { RepositoryBuild } from '../repository/find-builds.ts';
import { MaskedValues } from './masked-values.ts';
import { resourceName, SharedEntries } from './shared-entries.ts';
import type {
  BuildFailure,
  BuildStatus,
  ChangedField,
  ChangedValue,
  NewRefusal,
  RepositoryDiff,
  WholeResources,
} from './types.ts';

type Own<Entry> = Omit<Entry, 'builds' | 'resources'>;

/** The build that is being compared. */
interface Compared {
  readonly name: string;
  readonly traces: BothSides<Trace | undefined>;
  readonly causes: CauseFinder;
  readonly mask: MaskedValues | undefined;
}

const LONGEST_MESSAGE = 1000;

export class DiffCollector {
  readonly #lines: ChangedLines;
  readonly #builders: BothSides<Builder>;
  readonly #masksSecrets: boolean;
  readonly #failures = new SharedEntries<Own<BuildFailure>>();
  readonly #removed = new SharedEntries<Own<WholeResources>>();
  readonly #added = new SharedEntries<Own<WholeResources>>();
  readonly #refusals = new SharedEntries<Own<NewRefusal>>();
  readonly #fields = new SharedEntries<ChangedField>();
  readonly #restarts = new SharedEntries<{ rehashed: string[] }>();
  readonly #notes = new SharedEntries<string>();

  constructor(lines: ChangedLines, builders: BothSides<Builder>, masksSecrets: boolean) {
    [this.#lines, this.#builders, this.#masksSecrets] = [lines, builders, masksSecrets];
  }

  /** Keeps nothing of the results, so that a large repository needs little memory. */
  add({ name, argoOptions }: RepositoryBuild, { before, after }: BothSides<BuildResult | undefined>): BuildStatus {
    const traces = { before: before && traceOf(before), after: after && traceOf(after) };
    const mask = this.#masksSecrets ? new MaskedValues([after ?? [], before ?? []].flat()) : undefined;
    const compared = { name, traces, mask, causes: new CauseFinder(traces, this.#lines) };
    if (after?.ok === false) {
      this.#addFailure(compared, before?.ok !== false);
      return before?.ok === false ? 'still-fails' : 'begins-to-fail';
    }
    if (before?.ok === false) {
      if (after) this.#addRefusals(compared, after, undefined);
      this.#addNote(name, `The build failed before, so there is no output to compare${after ? ' with' : ''}.`);
      return after ? 'passes-again' : 'removed';
    }

    const isSameText = before?.yaml === after?.yaml;
    const changes = isSameText && !traces.after?.workspace.flux ? [] : resourceChanges(traces);
    if (isSameText && changes.length === 0) return 'unchanged';
    for (const change of changes) this.#addChange(compared, change);
    if (after) this.#addRefusals(compared, after, before);
    if (before && after && changes.length === 0) this.#addNote(name, 'Only the order of the resources changes.');
    for (const { application, options } of argoOptions) {
      const settings = listed(options.map(quoted));
      this.#addNote(name, `The Argo CD Application ${quoted(application)} sets ${settings}, which was not applied.`);
    }
    return !before ? 'added' : after ? 'changed' : 'removed';
  }

  entries(): Omit<RepositoryDiff, 'version' | 'buildCount' | 'builds'> {
    const flat = <Entry>(entries: SharedEntries<Entry>) =>
      entries.list().map(({ entry, ...where }) => ({ ...entry, ...where }));
    const changed = groupBy(this.#fields.list(), ({ resources, builds }) => JSON.stringify([resources, builds]));
    return {
      failures: this.#failures
        .list()
        .map(({ entry, builds }) => ({ ...entry, builds }))
        .toSorted((left, right) => Number(right.isNew) - Number(left.isNew)),
      removed: flat(this.#removed),
      refusals: this.#refusals.list().map(({ entry, builds }) => ({ ...entry, builds })),
      changed: changed.map((same) => {
        const [{ resources, builds }] = same;
        return { fields: same.map(({ entry }) => entry), resources, builds };
      }),
      added: flat(this.#added),
      restarts: flat(this.#restarts),
      notes: this.#notes.list().map(({ entry, builds }) => ({ text: entry, builds })),
    };
  }

  #addNote(build: string, text: string): void {
    this.#notes.add(build, undefined, text, () => text);
  }

  /** kustomize's whole message names each folder on the way to the fault, so it would differ for each build. */
  #addFailure({ name, traces, mask }: Compared, isNew: boolean): void {
    const { failure, flags } = traces.after!;
    const message = wordCause(failure!.cause, flags).trim();
    const place = failure!.span && placeOf(failure!.span);
    this.#failures.add(name, undefined, [isNew, message, place], () => ({
      isNew,
      message: shown(message, mask),
      place,
    }));
  }

  #addChange(compared: Compared, { before, after, fields, isRenamed, restart }: ResourceChange): void {
    const { name, causes } = compared;
    if (!before || !after) {
      const owner = (after ?? before)!;
      const cause = causes.ofResource(after ? 'after' : 'before', owner);
      (after ? this.#added : this.#removed).add(name, owner.resource, [cause], () => ({ cause }));
      if (after) this.#noteUnknownVariables(compared, after);
      return;
    }
    const owners = { before, after };
    for (const difference of fields) {
      const { path, left, right } = difference;
      const cause = causes.ofField(owners, { before: left, after: right });
      const unknown = {
        before: unknownVariablesIn(compared.traces.before!, before, left),
        after: unknownVariablesIn(compared.traces.after!, after, right),
      };
      const isSecret = after.resource.id.kind === 'Secret';
      const identity = [path, left && jsonText(left), right && jsonText(right), cause, unknown, isSecret];
      this.#fields.add(name, after.resource, identity, () => ({
        ...describe(
          compared.mask?.difference(difference, [before.resource.id, after.resource.id]) ?? difference,
          unknown,
        ),
        cause,
      }));
      if (isRenamed && path[0] === 'metadata' && (path[1] === 'name' || path[1] === 'namespace'))
        this.#removed.add(name, before.resource, [cause, isRenamed], () => ({ isRenamed, cause }));
    }
    if (restart) {
      const rehashed = restart.rehashed.map(({ resource }) => resourceName(firstState(resource).id));
      this.#restarts.add(name, after.resource, rehashed, () => ({ rehashed }));
    }
  }

  /** An added resource is shown without its fields. */
  #noteUnknownVariables({ name, traces }: Compared, owner: OutputResource): void {
    const names = unknownVariablesIn(traces.after!, owner, owner.resource.node).map(quoted);
    if (names.length > 0)
      this.#addNote(name, `Added resources use Flux variables that only the cluster can supply: ${listed(names)}.`);
  }

  #addRefusals({ name, traces, mask }: Compared, after: BuildResult, before: BuildResult | undefined): void {
    const { explanations } = explainRefusals(after, this.#builders.after, { before });
    const earlier =
      before && explanations.length > 0 ? explainRefusals(before, this.#builders.before).explanations : [];
    const known = new Set(earlier.flatMap(({ refused = [] }) => refused.map(({ identity }) => identity)));
    for (const { code, severity, title, details, help, places, refused = [] } of explanations) {
      // A cluster fills in the variable, so it gets another value than the one that was checked.
      const fresh = refused.filter(({ identity, line }) => {
        const outputLine = outputLineAt(traces.after!, line);
        return !known.has(identity) && !(outputLine && unknownVariablesAt(traces.after!, outputLine).length > 0);
      });
      if (fresh.length === 0) continue;
      const place = places[0] && { file: places[0].file, line: places[0].line, column: places[0].column };
      if (severity === 'note') {
        this.#notes.add(name, undefined, [code, place], () => `${shown(title, mask)}.`);
        continue;
      }
      this.#refusals.add(name, undefined, [code, place, fresh.map(({ identity }) => identity)], () => ({
        code,
        title: shown(title, mask),
        details: [...details, ...(help ? [help] : [])].map((text) => shown(text, mask)),
        place,
      }));
    }
  }
}

function shown(message: string, mask: MaskedValues | undefined): string {
  const text = mask?.message(message) ?? message;
  return text.length > LONGEST_MESSAGE ? `${text.slice(0, LONGEST_MESSAGE)}…` : text;
}

function unknownVariablesIn(trace: Trace, owner: OutputResource, value: Node | undefined): string[] {
  if (!value || !trace.workspace.flux) return [];
  return [...new Set(nodesIn(value).flatMap((node) => unknownVariablesAt(trace, lineOfNode(owner, node))))];
}

function describe(difference: FieldDifference, unknown: BothSides<string[]>): ChangedField {
  const valueOf = (value: ComparedValue | undefined, unknownVariables: string[]): ChangedValue | undefined =>
    value && {
      // YAML would quote the stars.
      text: value.text.replaceAll(`'${HIDDEN}'`, value.marks ? '$&' : HIDDEN),
      ...(value.marks && { marks: value.marks }),
      ...(unknownVariables.length > 0 && { unknownVariables }),
    };
  const { path, left, right } = describeField(difference);
  return { path, before: valueOf(left, unknown.before), after: valueOf(right, unknown.after) };
}
