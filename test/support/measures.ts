import type { BuildResult } from '../../src/index.ts';
import type { Recording } from './cases.ts';

/** What must agree between a recording and our build. A measure that does not apply is left out of both. */
export interface Measures {
  refusal: boolean;
  output?: string;
  warnings?: string[];
  message?: string;
}

export function measure(recording: Recording, result: BuildResult): { expected: Measures; actual: Measures } {
  const expected: Measures = { refusal: recording.error !== undefined };
  const actual: Measures = { refusal: !result.ok };
  if (recording.error === undefined) {
    // Our error stands in for the output, so that the test's report shows it.
    actual.output = result.ok ? result.yaml : `Error: ${result.error.message}`;
    expected.output = recording.unstable && result.ok ? result.yaml : recording.yaml;
    expected.warnings = warningSet(recording.warnings ?? []);
    actual.warnings = warningSet(result.warnings);
  } else if (
    !recording.crash &&
    !recording.unstable &&
    !SCANNER_ERRORS.some((text) => isScannerError(recording, text))
  ) {
    const message = result.ok ? '' : result.error.message.replace(/0x[\da-f]{6,}/g, '0x0').trim();
    const phrases = keyPhrases(recording.error);
    expected.message = phrases?.join(' … ') ?? recording.error;
    actual.message = phrases?.every((phrase) => message.includes(phrase)) ? expected.message : message;
  }
  return { expected, actual };
}

/** The parts that must match, of an error that need not match in full. */
function keyPhrases(error: string): string[] | undefined {
  if (!error.includes('unable to run:')) {
    const phrase = DUMPS.find((text) => error.includes(text));
    return phrase === undefined ? undefined : [phrase];
  }
  const templateLine = /[\w.-]+\/templates\/[\w./-]+(?::\d+)?/.exec(error)?.[0];
  const wordsOfChart = /execution error at \(.*?\): *(.*)/.exec(error)?.[1].trim();
  return ['unable to run:', templateLine, wordsOfChart].filter(Boolean);
}

/** Kustomize names unused vars in random order. */
function warningSet(lines: string[]): string[] {
  const steady = lines.map((line) => {
    const [text, names] = line.split('never replaced: ');
    return names === undefined ? line : `${text}never replaced: ${names.split(',').sort().join()}`;
  });
  return [...new Set(steady)].sort();
}

function isScannerError({ error = '' }: Recording, text: string): boolean {
  return error.replace(/yaml: line \d+: /g, 'yaml: ').includes(`yaml: ${text}`);
}

/** How the complaints of Go's YAML scanner begin. We must refuse the same files, and may say why more clearly. */
const SCANNER_ERRORS = [
  'block sequence entries',
  'control characters',
  'could not find',
  'did not find',
  'found ',
  'incomplete UTF',
  'invalid leading UTF',
  'invalid trailing UTF',
  'mapping keys are not',
  'mapping values are not',
];

/** Errors that go on to dump Go values or whole resources. Only the phrase must match. */
const DUMPS = [
  'conflicting fieldspecs',
  'found multiple objects',
  'found multiple possible referrals',
  'json: unsupported type',
  'json: unsupported value',
  'namespace transformation produces ID conflict',
  'yaml: invalid map key',
];
