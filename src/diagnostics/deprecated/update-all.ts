// Moves a whole workspace off deprecated fields. Each change is proved on its own, on top of those before it.
import { applyEdits, kustomizationIn, sourceIn } from '../../analysis/index.ts';
import { listed, quoted, sortedBy, type Place } from '../../base/index.ts';
import { Engine, type Builder } from '../../engine/index.ts';
import { fieldsWith, type Workspace } from '../../model/index.ts';
import { childCount, isNull, placeOf, settingOf, inFile, type Entry, type Node, type Span } from '../../yaml/index.ts';
import { removeField } from './block-text.ts';
import {
  envFieldsIn,
  jsonPatchesAsTransformers,
  rewriteEnvFields,
  rewriteField,
  type DeprecatedField,
  type Rewrite,
} from './update-field.ts';
import { deadVarReferences, removeVarReference, varReferenceIn } from './var-references.ts';
import { convertVars, describeConversion } from './vars/convert.ts';
import { WorkspaceBuilds, type ProofOptions, type Work } from './workspace-builds.ts';

export interface Update {
  /** With all of `changes` made. */
  workspace: Workspace;
  changes: UpdateItem[];
  leftOut: UpdateItem[];
  /** How many folders read a changed file, and were built before and after. */
  provedBuilds: number;
  /** The folders that cannot be built, and so hold changes back. With `skipFailing`, they went unchecked. */
  failingFolders: string[];
}

export interface UpdateOptions extends ProofOptions {
  /** Whether to update the field at this place. Default: all. */
  isWanted?: (place: Place) => boolean;
}

export interface UpdateItem {
  /** The deprecated field. */
  field: string;
  /** In the workspace as it was given. */
  place: Place;
  /** What is done, or why nothing is. Backticks mark names. */
  text: string;
}

export interface UpdateProgress {
  builds: number;
  /** Present once the work is done. */
  update?: Update;
}

/** Rewrites each deprecated field for which the output of every build is proved to stay identical. */
export function updateDeprecated(workspace: Workspace, engine: Engine, options: UpdateOptions): Update {
  return new UpdateSession(workspace, engine, options).advance(() => true).update!;
}

/** The same, in slices of time. */
export class UpdateSession {
  readonly #work: Work<Update>;
  readonly #progress: UpdateProgress = { builds: 0 };

  constructor(workspace: Workspace, builder: Builder, options: UpdateOptions) {
    this.#work = new Updater(workspace, builder, options).run();
  }

  advance(hasTime: () => boolean): UpdateProgress {
    while (!this.#progress.update) {
      const step = this.#work.next();
      if (step.done) this.#progress.update = step.value;
      else this.#progress.builds++;
      if (!hasTime()) break;
    }
    return { ...this.#progress };
  }
}

const HELM = 'helmChartInflationGenerator';

class Updater {
  readonly #original: Workspace;
  readonly #builds: WorkspaceBuilds;
  readonly #changes: UpdateItem[] = [];
  readonly #leftOut: UpdateItem[] = [];
  readonly #isWanted: (place: Place) => boolean;
  #workspace: Workspace;

  constructor(workspace: Workspace, builder: Builder, options: UpdateOptions) {
    this.#original = this.#workspace = workspace;
    this.#isWanted = options.isWanted ?? (() => true);
    this.#builds = new WorkspaceBuilds(workspace, builder, options);
  }

  *run(): Work<Update> {
    // `vars` come last: their replacements are planned on the steps as they will finally run.
    const names = fieldsWith('replacedBy').map(({ name }) => name as DeprecatedField | typeof HELM);
    const { folders } = this.#builds;
    for (const dir of folders) {
      for (const name of names) if (name !== 'vars') yield* this.#updateField(dir, name);
      yield* this.#updateEnv(dir);
    }
    for (const dir of folders) yield* this.#updateField(dir, 'vars');
    for (const path of deadVarReferences(this.#builds, this.#original, this.#workspace)) {
      const key = varReferenceIn(this.#original, path)?.key;
      const objection = yield* this.#try(removeVarReference(this.#workspace, path));
      if (!objection && key?.span)
        this.#changes.push({ field: 'varReference', place: placeOf(key.span), text: 'Is removed, as no var is left.' });
    }
    const inOrder = (items: UpdateItem[]): UpdateItem[] =>
      items.toSorted(
        (left, right) => left.place.file.localeCompare(right.place.file, 'en') || left.place.line - right.place.line,
      );
    return {
      workspace: this.#workspace,
      changes: inOrder(this.#changes),
      leftOut: inOrder(this.#leftOut),
      provedBuilds: this.#builds.provedIn(this.#workspace),
      failingFolders: [...this.#builds.failing].toSorted(),
    };
  }

  *#updateField(dir: string, field: DeprecatedField | typeof HELM): Work<void> {
    const node = kustomizationIn(this.#workspace, dir);
    const entry = settingOf(node, field);
    const span = settingOf(kustomizationIn(this.#original, dir), field)?.key.span;
    if (!node || !entry || !span || isNull(entry.value) || !this.#isWanted(placeOf(span))) return;
    const item = { field, place: placeOf(span) };
    if (this.#builds.isReadOnly(dir)) this.#leftOut.push({ ...item, text: 'It is in a copy of a remote.' });
    else if (field === HELM)
      this.#leftOut.push({ ...item, text: 'It has no automatic update. Write its charts under `helmCharts`.' });
    else if (field === 'vars' && childCount(entry.value) > 0) yield* this.#updateVars(dir, item.place);
    else yield* this.#rewrite(item, this.#rewritesOf(dir, node, field, entry), ['bases', 'imageTags'].includes(field));
  }

  #rewritesOf(dir: string, node: Node, field: DeprecatedField, entry: Entry): Rewrite[] {
    const removal = { successor: '', edits: removeField(entry) };
    if (field === 'vars') return [removal];
    return [
      ...(childCount(entry.value) === 0 ? [removal] : []),
      rewriteField(node, field, entry),
      ...(field === 'patchesJson6902' ? [jsonPatchesAsTransformers(this.#workspace, dir, node, entry)] : []),
    ];
  }

  *#updateEnv(dir: string): Work<void> {
    const [node, original] = [kustomizationIn(this.#workspace, dir), kustomizationIn(this.#original, dir)];
    const span = original && envFieldsIn(original)[0]?.entry.key.span;
    if (node && span && this.#isWanted(placeOf(span)))
      yield* this.#rewrite({ field: 'env', place: placeOf(span) }, [rewriteEnvFields(node)], true);
  }

  /** Makes the first rewrite that is proved. If none is, the objection to the first one is given. */
  *#rewrite(item: Omit<UpdateItem, 'text'>, rewrites: readonly Rewrite[], isSpelling: boolean): Work<void> {
    const objections: string[] = [];
    for (const { successor, edits } of rewrites) {
      const objection = yield* this.#try(edits, isSpelling);
      if (objection === undefined) {
        const text = successor ? `Moves to ${quoted(successor)}.` : 'Is removed, as it is empty.';
        this.#changes.push({ ...item, text });
        return;
      }
      objections.push(objection);
    }
    this.#leftOut.push({ ...item, text: objections[0] ?? '' });
  }

  *#try(edits: Rewrite['edits'], isSpelling = false): Work<string | undefined> {
    const edited = applyEdits(this.#workspace, edits);
    if (!edited) return 'Its text cannot be rewritten.';
    const objection = yield* this.#builds.objectionTo(this.#workspace, edited, { isSpelling });
    if (objection === undefined) this.#workspace = edited;
    return objection;
  }

  *#updateVars(dir: string, place: Place): Work<void> {
    const conversion = yield* convertVars(this.#builds, this.#workspace, dir);
    this.#workspace = conversion.workspace;
    if (conversion.converted.length > 0)
      this.#changes.push({ field: 'vars', place, text: describeConversion(conversion, dir).join(' ') });
    for (const { names, span, reason } of conversion.obstacles) {
      const text = `${listed(names.map(quoted))} ${names.length > 1 ? 'stay' : 'stays'}. ${reason}`;
      this.#leftOut.push({ field: 'vars', place: (span && this.#originalPlace(span)) ?? place, text });
    }
  }

  /** Earlier changes may have moved the line, so we look for the nearest one with the same text. */
  #originalPlace(span: Span): Place | undefined {
    const place = placeOf(span);
    const linesOf = (text = ''): string[] => text.split(/\r\n?|\n/).map((line) => line.trim());
    const wanted = linesOf(inFile(span).source.text)[place.line - 1];
    const lines = linesOf(sourceIn(this.#original, place.file)?.text).flatMap((text, index) =>
      text === wanted ? index + 1 : [],
    );
    const [line] = sortedBy(lines, (each) => Math.abs(each - place.line));
    return line === undefined ? undefined : { ...place, line };
  }
}
