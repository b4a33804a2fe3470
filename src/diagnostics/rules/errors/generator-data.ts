// A generator with a mistake in its own literals or files.
import { quoted } from '../../../base/index.ts';
import { pathIn } from '../../../go/index.ts';
import {
  insertAfter,
  itemsOf,
  removeNodes,
  settingOf,
  textOf,
  verbatim,
  type Node,
  type Span,
} from '../../../yaml/index.ts';
import { mark, type Proposal } from '../../finding.ts';
import { describeData } from '../generated.ts';
import {
  errorWithoutFix,
  type CauseOf,
  type ErrorFinding,
  type Explainers,
  type FailureContext,
} from './failure-context.ts';
import { otherSourceForms } from './generator-sources.ts';

export const GENERATOR_DATA = {
  'generator-key-repeated': keyRepeated,
  'generator-unnamed': () =>
    errorWithoutFix(
      'bad-generator',
      'This generator has no `name`',
      'Add the name of the ConfigMap or Secret. Also check for an extra dash, which starts a new generator.',
    ),
  'bad-literal': ({ text, span }, context) => ({
    ...errorWithoutFix(
      'bad-generator',
      `The literal ${quoted(text)} is not of the form \`KEY=value\``,
      'Write a key, `=` and the value, which may be empty.',
    ),
    proposals: otherSourceForms(span, context),
  }),
  'bad-file-source': ({ text, why }) =>
    errorWithoutFix(
      'bad-generator',
      `The entry ${quoted(text)} has ${{ 'no-key': 'no key before its `=`', 'no-path': 'no path after its `=`', 'several-separators': 'more than one `=`' }[why]}`,
      'An entry of `files` is a path, or `KEY=path`. A value goes under `literals`.',
    ),
  'env-not-utf8': ({ isUtf16, span }) =>
    errorWithoutFix(
      'bad-generator',
      `The env file ${quoted(span?.source.file ?? '')} is ${isUtf16 ? 'UTF-16, ' : ''}not UTF-8`,
      'Save it as UTF-8. Binary data goes under `files`.',
    ),
  'cloud-unknown': ({ cloud }) =>
    errorWithoutFix(
      'bad-generator',
      `The IAM policy generator knows no cloud ${quoted(cloud)}`,
      'It knows only `gke`.',
    ),
} satisfies Partial<Explainers>;

function keyRepeated(
  { generator: name, key, first, span }: CauseOf<'generator-key-repeated'>,
  context: FailureContext,
): ErrorFinding {
  const [earlier, later] = [first, span].map((at) => sourceAt(at, context));
  const isOneFile = later?.list === 'envs' && earlier?.entry === later.entry && first?.start !== span?.start;
  const kind = context.failure.step?.kind === 'secretGenerator' ? 'Secret' : 'ConfigMap';
  const effect = describeData({ group: '', version: 'v1', kind, name, namespace: '' });
  const proposals: (Proposal | undefined)[] = [
    isOneFile && first
      ? { title: 'Remove the first of the two lines', edits: [{ kind: 'text', span: withLineEnd(first), text: '' }] }
      : later && overrideInSecondEntry(later, name, context),
    earlier?.list === 'literals' ? { title: 'Remove the first literal', edits: removeNodes(earlier.entry) } : undefined,
  ];
  return {
    code: 'generator-key-repeated',
    title: `The generator ${quoted(name)} gets the key ${quoted(key)} twice`,
    details: [
      'Within one generator a later source does not override an earlier one.',
      later?.list === 'files' &&
        'The key of a file is its name without the folder. Write `KEY=path` to choose a different key.',
    ],
    help: 'Remove one, or move the override to a second generator of the same name with `behavior: merge`.',
    marks: [
      mark(later?.list === 'files' ? later.entry : { span }, 'again here'),
      mark(earlier?.list === 'files' ? earlier.entry : { span: first }, 'first here'),
    ],
    proposals: proposals.map((proposal) => proposal && { ...proposal, effect }),
  };
}

interface DataSource {
  readonly list: string;
  readonly entry: Node;
}

/** The entry of the running generator that gives the pair at a span. */
function sourceAt(span: Span | undefined, { failure, dir }: FailureContext): DataSource | undefined {
  return ['envs', 'literals', 'files']
    .flatMap((list) => itemsOf(settingOf(failure.step?.node, list)?.value).map((entry) => ({ list, entry })))
    .findLast(({ list, entry }) =>
      list === 'literals'
        ? entry.span === span
        : pathIn(dir, textOf(entry).replace(/^[^=]*=/, '')) === span?.source.file,
    );
}

function overrideInSecondEntry({ list, entry }: DataSource, name: string, { failure }: FailureContext): Proposal {
  const generator = failure.step?.node;
  // A merge takes these from the later generator, or needs them to find the earlier one.
  const kept = ['namespace', 'type', 'options'].flatMap((key) => {
    const value = settingOf(generator, key)?.value;
    return value ? [[key, verbatim(value)] as const] : [];
  });
  const second = insertAfter(generator, [
    { name, ...Object.fromEntries(kept), behavior: 'merge', [list]: [textOf(entry)] },
  ]);
  return {
    title: `Let ${quoted(textOf(entry))} override, from a second generator with \`behavior: merge\``,
    edits: second.length > 0 ? [...removeNodes(entry), ...second] : [],
  };
}

function withLineEnd(span: Span): Span {
  return { ...span, end: span.source.text.indexOf('\n', span.end) + 1 };
}
