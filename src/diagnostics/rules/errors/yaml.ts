// Text that is not the YAML that kustomize reads.
import { quoted } from '../../../base/index.ts';
import {
  describeYamlProblem,
  placeOf,
  quoteAsWritten,
  replaceText,
  textOf,
  writtenAt,
  type Node,
  type Span,
  type YamlProblem,
} from '../../../yaml/index.ts';
import { mark, type Proposal } from '../../finding.ts';
import { repairRepeatedKey } from '../../fixes/repeated-key.ts';
import type { ErrorFinding, Explainers } from './failure-context.ts';

export const YAML = { yaml: ({ problem }) => explainYaml(problem) } satisfies Partial<Explainers>;

export function explainYaml(problem: YamlProblem): ErrorFinding {
  if (problem.code === 'duplicate-key') return duplicateKey(problem);
  const { span } = problem;
  const place = span && placeOf(span);
  const where = place?.file ? `Line ${place.line} of ${quoted(place.file)}` : 'This text';
  const isSyntax = ['syntax', 'json-syntax', 'bad-separator', 'unknown-anchor'].includes(problem.code);
  const isKey = problem.code === 'non-string-key';
  return {
    code: isSyntax ? 'yaml-syntax' : 'yaml-value',
    title: isSyntax ? `${where} is not valid YAML` : `${where} has YAML that kustomize cannot use`,
    details: [
      describeYamlProblem(problem),
      problem.code === 'syntax' &&
        problem.line > 0 &&
        problem.line !== place?.line &&
        `kustomize names line ${problem.line}: it counts from the start of the document, and often names the line where the block begins.`,
    ],
    help: isSyntax
      ? 'Check this line and the one before it: the indentation, a missing key or colon, and quotes around text with special characters.'
      : 'Put quotes around what is meant as text.',
    marks: [mark(problem, isSyntax ? 'reading stops here' : 'this cannot become JSON')],
    proposals: isKey
      ? [{ title: 'Quote the key', edits: quoteAsWritten(writtenAt(problem)?.node) }]
      : span
        ? lineRepairs(span)
        : [],
  };
}

/** Only repairs that leave no doubt about what was meant. */
function lineRepairs({ source, start }: Span): Proposal[] {
  const { text } = source;
  const lineStart = text.lastIndexOf('\n', start - 1) + 1;
  const line = /.*/.exec(text.slice(lineStart))?.[0].trimEnd() ?? '';
  if (/^ *\t/.test(line)) {
    const edits = [...text.matchAll(/^ *\t[ \t]*/gm)].flatMap(({ index, 0: margin }) =>
      replaceText({ source, start: index, end: index + margin.length }, margin.replaceAll('\t', '  ')),
    );
    return [{ title: 'Indent with two spaces for each tab', edits }];
  }
  const [, head = '', value = ''] = /^( *(?:- +)?[\w./-]+: +| *- +)([^"'].*?)(?: +#.*)?$/.exec(line) ?? [];
  const needsQuotes = /^(?:[*@%`]|\{\{)/.test(value) || (head.includes(':') && /^[^[{].*: /.test(value));
  if (!needsQuotes) return [];
  const span = { source, start: lineStart + head.length, end: lineStart + head.length + value.length };
  return [{ title: `Quote ${quoted(value)}`, edits: quoteAsWritten({ span }) }];
}

function duplicateKey({ key, span, firstSpan }: YamlProblem & { code: 'duplicate-key' }): ErrorFinding {
  const [first, second] = [firstSpan, span].map((at) => writtenAt({ span: at })?.entry);
  const startsResource = ['apiVersion', 'kind'].includes(key) && !writtenAt({ span })?.parent?.parent;
  const repeatsHeader = startsResource && span !== undefined && hasTwice(writtenAt({ span })?.parent?.node, 'metadata');
  return {
    code: 'duplicate-key',
    title: `The key ${quoted(key)} appears twice in one mapping${span ? `, the second time at line ${placeOf(span).line} of ${quoted(span.source.file)}` : ''}`,
    details: ["kustomize names no file for this, and the line numbers in its message are not the file's."],
    help: 'Delete one. If the second starts another resource, put a line with `---` before it.',
    marks: [mark({ span }, 'again here'), mark({ span: firstSpan }, 'first here')],
    proposals: repeatsHeader
      ? [
          {
            title: 'Start a second document here, with `---`',
            edits: replaceText({ ...span, end: span.start }, '---\n'),
          },
        ]
      : first && second
        ? repairRepeatedKey(first, second)
        : [],
  };
}

function hasTwice(mapping: Node | undefined, name: string): boolean {
  return mapping?.kind === 'mapping' && mapping.entries.filter(({ key }) => textOf(key) === name).length > 1;
}
