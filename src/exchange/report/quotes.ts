// The errors and outputs that a report says it got, and the output that it wants.
import { expectedDocuments } from '../../analysis/index.ts';
import { quotesRefusal, recognizeError } from '../../diagnostics/index.ts';
import { compareVersions, type Report } from '../../model/index.ts';
import { isWholeOutput, withoutRemarks } from '../verdict/difference.ts';
import type { ReportBlock } from './post.ts';
import type { Mention } from './version.ts';

const ERROR = /(?<=`)(?:Error|error|panic): [^`]*|\b(?:[Ee]rror|ERROR|panic): (?!`)[^]*/;
const IN_QUOTES = /(?<=`)[^`]+(?=`)|(?<=")[^"]+(?=")|(?<=').+(?=')/g;
const PATCH = /^[\s-]*(?:op|\$patch): /m;
const FROM_CLUSTER = /from server|error validating|unable to recognize|resource mapping not found/i;

/** A report that quotes a whole error is about that error, whatever outputs it shows besides. */
export function quotesIn(mentions: Mention[], blocks: ReportBlock[]): Report[] {
  const texts = mentions.filter(({ text }) => !FROM_CLUSTER.test(text) && !quotesRefusal(text));
  const errors = texts.flatMap(({ text, isProse }) => {
    const error = (ERROR.exec(text)?.[0] ?? (isProse && !text.startsWith('>') ? '' : text)).trim();
    return recognizeError(error) || (ERROR.test(error) && text.startsWith(error)) ? { error } : [];
  });
  if (errors.length > 0) return errors;
  const outputs = blocks.filter(
    ({ role, shape, text }) => role === 'actual' && shape !== 'kustomization' && isYaml(text),
  );
  // Outputs of several versions show a change, and the report is about what the newest version gives.
  const versionOf = ({ lead }: ReportBlock) => /\d\.\d+\.\d+/.exec(lead)?.[0] ?? '';
  const compared = outputs.filter(versionOf).toSorted((a, b) => compareVersions(versionOf(a), versionOf(b)));
  const atIssue = compared.length > 1 ? compared.slice(-1) : outputs;
  const shown = [...mentions.flatMap(refusalIn), ...atIssue.map(({ text }) => ({ output: text }))];
  if (shown.length > 0) return shown;
  const phrases = texts.flatMap(({ text }) => text.match(IN_QUOTES) ?? []);
  return phrases.filter((phrase) => recognizeError(phrase)).map((error) => ({ error }));
}

/** What `kubectl apply` printed, without the lines on the resources that it accepted. */
function refusalIn({ text }: Mention): Report[] {
  if (!quotesRefusal(text)) return [];
  const lines = text.split('\n').filter((line) => !/^\S+\/\S+ (?:created|configured|unchanged)\b/.test(line));
  return [{ error: lines.join('\n').trim() }];
}

/** A whole output comes before a part of one. A part counts only if it can be read as fields of resources. */
export function wantedIn(blocks: ReportBlock[], isExport: boolean): ReportBlock | undefined {
  const wanted = ['expected', 'hoped'].flatMap((role) => blocks.filter((block) => block.role === role));
  const isPart = ({ text, shape }: ReportBlock) => {
    const expectedOutput = shape !== 'kustomization' && isYaml(text) && !PATCH.test(text) ? withoutRemarks(text) : '';
    return expectedDocuments({ files: {}, dir: '.', expectedOutput, expectedPartial: true }).length > 0;
  };
  return wanted.find(({ text }) => isExport || isWholeOutput(text)) ?? wanted.find(isPart);
}

const isYaml = (text: string): boolean => /^[\s-]*[a-z][\w./-]*:\s/m.test(text) && !/^(?:@@|[+<>] |error)/im.test(text);
