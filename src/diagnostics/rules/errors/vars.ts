// Vars, which find their resource in their own kustomization, and are read at the end of the build.
import { definitionOf, isAlike, kindAndName, referencesFrom, sourceIn } from '../../../analysis/index.ts';
import { folderName, quoted } from '../../../base/index.ts';
import { fieldPathOfVar } from '../../../engine/index.ts';
import { baseName, folderOf } from '../../../go/index.ts';
import { keyOf, replaceText, replaceValue, setField, settingOf, textOf } from '../../../yaml/index.ts';
import { mark, type Proposal } from '../../finding.ts';
import { changePath, followPath } from './dotted-paths.ts';
import {
  errorWithoutFix,
  MOST_CHOICES,
  type CauseOf,
  type ErrorFinding,
  type Explainers,
  type FailureContext,
} from './failure-context.ts';
import { lookupOf, nearMisses, retarget, writtenPart } from './lookups.ts';

export const VARS = {
  'var-defined-twice': varDefinedTwice,
  'var-source-missing': sourceMissing,
  'var-field-missing': fieldMissing,
  'var-ambiguous': ({ variable, matches }) => ({
    ...errorWithoutFix(
      'bad-var',
      `The var ${quoted(variable.name.value)} matches ${matches.length} resources`,
      'Add a `namespace` to `objref`, or use the current name.',
    ),
    marks: [
      mark(variable.node, 'must match one'),
      ...matches.slice(0, MOST_CHOICES).map((match) => mark(definitionOf(match), 'matches')),
    ],
    proposals: matches.slice(0, MOST_CHOICES).map(({ id }) => ({
      title: `Read the ${kindAndName(id)}${id.namespace && ` in ${quoted(id.namespace)}`}`,
      edits: [
        ...setField(variable.objref?.node, 'name', id.name),
        ...(id.namespace ? setField(variable.objref?.node, 'namespace', id.namespace, 'name') : []),
      ],
    })),
  }),
  'var-in-non-string': ({ isKey }) =>
    errorWithoutFix(
      'bad-var',
      `This ${isKey ? 'key' : 'value'} is not a string, in a field where vars are expanded`,
      'Put quotes around it.',
    ),
} satisfies Partial<Explainers>;

function sourceMissing(cause: CauseOf<'var-source-missing'>, { failure }: FailureContext): ErrorFinding {
  const lookup = lookupOf(cause);
  const near = (lookup ? nearMisses(lookup, failure.resources) : [])
    .filter(({ id }) => isAlike(id.name, lookup!.id.name))
    .slice(0, MOST_CHOICES);
  const [first] = near;
  return {
    code: 'bad-var',
    title: `The var ${quoted(cause.variable.name.value)} refers to ${lookup ? `the ${kindAndName(lookup.id)}, which its kustomization does not have` : 'no resource'}`,
    details: [
      first
        ? `The nearest is the ${kindAndName(first.id)}, which has another \`${first.parts.at(-1)}\`.`
        : 'kustomize never reads from the cluster. A var can read only a resource that is in the output.',
    ],
    help: '`objref` needs the exact `apiVersion`, `kind` and `name` of a resource of the build. Add that resource, or set the value in the cluster.',
    marks: [
      mark(lookup && (writtenPart(lookup, first?.parts.at(-1)) ?? writtenPart(lookup, 'name')), 'no such resource'),
      ...near.map(({ resource }) => mark(definitionOf(resource), 'the nearest resource')),
    ],
    proposals: near.map((miss) => retarget(lookup!, miss)),
  };
}

function fieldMissing({ variable }: CauseOf<'var-field-missing'>, context: FailureContext): ErrorFinding {
  const holder = context.failure.resources.find(({ varNames }) => varNames.includes(variable.name.value));
  // Only a var may write an index as `ports[0]`.
  const followed = holder && followPath(holder.node, fieldPathOfVar(variable).replace(/\[(\d+)\]/g, '.$1'), context);
  const written = settingOf(variable.fieldref?.node, 'fieldPath')?.value;
  return {
    code: 'bad-var',
    title: `The ${holder ? kindAndName(holder.id) : 'resource'} has no ${quoted(textOf(written))} for the var ${quoted(variable.name.value)} to read`,
    details: [followed?.detail],
    help: 'Correct `fieldref.fieldPath`.',
    marks: [
      mark(written, 'not in the resource'),
      mark(keyOf(followed?.node) ?? (holder && definitionOf(holder)), 'the path leads this far'),
    ],
    proposals: [...new Set([...(followed?.meant ?? []), ...(followed?.others ?? [])])].map((path) =>
      changePath(written, path),
    ),
  };
}

function varDefinedTwice({ first, second }: CauseOf<'var-defined-twice'>, context: FailureContext): ErrorFinding {
  const [firstFile = '', secondFile = ''] = [first, second].map(({ name }) => name.span?.source.file);
  const isOneText = firstFile === secondFile && first.name.span?.start === second.name.span?.start;
  return {
    code: 'var-defined-twice',
    title: `The var ${quoted(second.name.value)} is defined twice`,
    details: [
      'Vars are global to the whole build, whichever kustomization defines them.',
      isOneText && `${folderName(folderOf(firstFile))} is loaded twice, and defines it each time.`,
    ],
    help: 'Rename one and its uses, or use `replacements`, which stay within their kustomization.',
    marks: [mark(second.name, 'defined again'), mark(first.name, 'first defined here')],
    proposals: [firstFile !== secondFile && renameVar(second, folderOf(secondFile), folderOf(firstFile), context)],
  };
}

/** Its uses are those in files that its own kustomization reaches and the other's does not. */
function renameVar(
  { name }: CauseOf<'var-defined-twice'>['second'],
  dir: string,
  otherDir: string,
  { workspace }: FailureContext,
): Proposal {
  const filesOf = (folder: string): Set<string> =>
    new Set(
      referencesFrom(workspace, folder).flatMap(({ path, kustomization }) => [path ?? kustomization, kustomization]),
    );
  const others = filesOf(otherDir);
  const renamed = `${name.value}_${dir === '.' ? '2' : baseName(dir).toUpperCase().replace(/\W/g, '_')}`;
  const use = `$(${name.value})`;
  const uses = [...filesOf(dir)].flatMap((path) => {
    const source = others.has(path) ? undefined : sourceIn(workspace, path);
    if (!source) return [];
    return [...source.text.matchAll(/\$\([^()\n]*\)/g)]
      .filter((match) => match[0] === use)
      .flatMap(({ index }) => replaceText({ source, start: index, end: index + use.length }, `$(${renamed})`));
  });
  return {
    title: `Rename it to ${quoted(renamed)} in ${folderName(dir)}, with its uses there`,
    edits: [...replaceValue(name, renamed), ...uses],
  };
}
