import { editsBetween, kustomizationSource } from '../../../analysis/index.ts';
import { folderName, listed, quoted } from '../../../base/index.ts';
import type { Builder } from '../../../engine/index.ts';
import { kustomization, type Layer, type Workspace } from '../../../model/index.ts';
import { isNull, settingOf, type Entry } from '../../../yaml/index.ts';
import { rewriteField, type DeprecatedField } from '../../deprecated/update-field.ts';
import { convertVars, describeConversion } from '../../deprecated/vars/convert.ts';
import { WorkspaceBuilds, type Work } from '../../deprecated/workspace-builds.ts';
import { mark, type Proposal } from '../../finding.ts';
import type { Lint } from './lint.ts';
import type { TraceIndex } from './trace-index.ts';

/** The vars of one build share this many lines of output from trial builds. A build counts as `perBuild` lines more. */
const BUDGET = { lines: 400_000, perBuild: 500 };

/** A field without advice does not compile. */
const ADVICE: Record<DeprecatedField, string> = {
  bases: 'List the folders at the end of `resources`.',
  commonLabels: 'Use an entry of `labels` with `includeSelectors: true`.',
  imageTags: 'List the entries at the end of `images`.',
  patchesJson6902:
    'List the entries under `patches`. They then run earlier: before `namespace`, prefixes, suffixes and labels.',
  patchesStrategicMerge:
    'Move the entries to the start of `patches`, as `path:` or `patch:`. Under `patches`, a `null` label or annotation deletes the key.',
  vars: 'Write a replacement for each var, with the fields that use it as targets. Then check the output, because a replacement works differently. It sets a whole field or a part between delimiters, and it runs in its own layer, not at the end of the build.',
};

export function deprecatedField({ layers, trace: { flags, workspace } }: TraceIndex): Lint[] {
  const budget = { lines: BUDGET.lines };
  const names = (Object.keys(ADVICE) as DeprecatedField[]).filter(
    (name) => flags[kustomization.fields[name].warnsSince],
  );
  // The kustomization that Flux makes for a folder has no file.
  const written = [...layers.values()].filter(({ dir }) => kustomizationSource(workspace, dir));
  return written.flatMap((layer) =>
    names.flatMap((name) => {
      const entry = settingOf(layer.node, name);
      if (!entry || isNull(entry.value)) return [];
      return {
        code: 'deprecated-field',
        facts: [layer.dir, name],
        title: `\`${name}\` in ${folderName(layer.dir)} is deprecated`,
        details: [stillWorks(name)],
        help: ADVICE[name],
        marks: [mark(entry.key, 'deprecated')],
        keepsOutput: true,
        propose: () => [name !== 'vars' && modernize(layer, name, entry)],
        examine: name === 'vars' ? (builder) => examineVars(workspace, builder, layer, entry, budget) : undefined,
      };
    }),
  );
}

function stillWorks(name: DeprecatedField): string {
  return `It still works, but kustomize prints a warning. Use \`${kustomization.fields[name].replacedBy}\` instead.`;
}

const SAME_OUTPUT = 'The output stays identical.';

function modernize(layer: Layer, name: Exclude<DeprecatedField, 'vars'>, entry: Entry): Proposal {
  const { successor, edits } = rewriteField(layer.node, name, entry);
  return { title: `Use \`${successor}\``, edits, effect: () => SAME_OUTPUT };
}

/** A fix if all the vars can go. Otherwise a reason for each that must stay, at its line. */
function examineVars(
  workspace: Workspace,
  builder: Builder,
  { dir }: Layer,
  entry: Entry,
  budget: { lines: number },
): ReturnType<NonNullable<Lint['examine']>> {
  const builds = new WorkspaceBuilds(workspace, builder);
  if (builds.isReadOnly(dir)) return {};
  const conversion = within(budget, convertVars(builds, workspace, dir));
  const details = [stillWorks('vars')];
  if (!conversion)
    return {
      details: [...details, 'Too many builds share these vars to check a fix here. Update all checks them all.'],
    };
  const { converted, obstacles } = conversion;
  if (obstacles.length === 0) {
    const effect = (): string => [...describeConversion(conversion, dir), SAME_OUTPUT].join(' ');
    return {
      propose: () => [{ title: 'Use `replacements`', edits: editsBetween(workspace, conversion.workspace), effect }],
    };
  }
  const staying = (names: readonly string[]): string => listed(names.map(quoted));
  return {
    details: [
      ...details,
      ...new Set(obstacles.map(({ names, reason }) => `${staying(names)} cannot be converted. ${reason}`)),
      converted.length > 0 && `Update all converts ${staying(converted)}.`,
    ],
    marks: [
      mark(entry.key, 'deprecated'),
      ...obstacles.map(({ names, span }) => ({ span, label: `${staying(names)} cannot be converted` })),
    ],
  };
}

function within<Result>(budget: { lines: number }, work: Work<Result>): Result | undefined {
  while (budget.lines > 0) {
    const step = work.next();
    if (step.done) return step.value;
    budget.lines -= step.value + BUDGET.perBuild;
  }
  return undefined;
}
