// What a block of text looks like. These read lines and not YAML, since the block may be the very file that is broken.
import { kustomizationField } from '../../model/index.ts';
import { fieldsByDocument } from '../../yaml/index.ts';

/** Without the fields of the header, which any resource has. */
export const isKustomizationField = (key: string): boolean =>
  kustomizationField(key) !== undefined && !['apiVersion', 'kind', 'metadata'].includes(key);

export type BlockShape = 'kustomization' | 'resources' | 'list' | 'pairs' | 'message' | 'other';

const MESSAGE = /^\s*(?:error|panic|fatal)\b.*:|^# Warning: '.*\s*$(?!\n*\w+:)/i;
/** A tool that runs kustomize logs its error as `key=value` pairs or as JSON. */
const LOG_RECORD = /^\S.{0,200}\bmsg(?:="|": ?").*\b(?:Error|failed): /;

/** What `kubectl apply` prints, after the resources that it accepted. */
const APPLY_ERROR = /^(?:\S+\/\S+ (?:created|configured|unchanged)\b.*\n)*(?:The \w+ ".*" is invalid:|[Ee]rror\b.*:)/;

export function shapeOf(text: string): BlockShape {
  if (MESSAGE.test(text) || APPLY_ERROR.test(text) || LOG_RECORD.test(text)) return 'message';
  const kind = kindOf(text);
  if (kind === 'Kustomization' || kind === 'Component') {
    // Flux has a kind of the same name.
    return /^apiVersion:.*fluxcd/m.test(text) ? 'resources' : 'kustomization';
  }
  if (kind !== undefined || /^\s*\{[^]*"kind"/.test(text)) return 'resources';
  const lines = text.split('\n').filter((line) => /^[^\s#]/.test(line) && line !== '---');
  const keys = keysIn(text);
  if (keys.length > 0 && keys.filter(isKustomizationField).length * 2 >= keys.length) return 'kustomization';
  if (/^(?:- |\[\s*(?:\{|$))/.test(lines[0] ?? '')) return 'list';
  return lines.length > 0 && lines.every((line) => /^[\w.-]+=/.test(line)) ? 'pairs' : 'other';
}

/** The shapes that a file can have when this field of a kustomization names it. */
export function shapesFor(field: string): BlockShape[] {
  if (field === 'resources') return ['resources'];
  if (field.startsWith('patches')) return ['resources', 'list'];
  return /\.envs?$/.test(field) ? ['pairs'] : ['resources', 'list', 'pairs', 'other'];
}

export function kindOf(text: string): string | undefined {
  return fieldsIn(text).flatMap(({ key, value }) => (key === 'kind' && /^\w+/.exec(value)?.[0]) || [])[0];
}

/** Whether `part` goes on with a kustomization: it lists no resources, and repeats no field of `start`. */
export function continuesKustomization(start: string, part: string): boolean {
  const isNew = keysIn(part).every((key) => isKustomizationField(key) && !keysIn(start).includes(key));
  return (
    isNew && !/^(?:resources|bases):/m.test(part) && [start, part].every((text) => shapeOf(text) === 'kustomization')
  );
}

/** A kustomization has only one document, so a block that has it among others is several files. */
export function splitAtKustomization(text: string): string[] {
  const documents = text
    .split(/^ ?--- *\n/m)
    .map(trimBlankLines)
    .filter(Boolean);
  return documents.some((each) => kindOf(each) && shapeOf(each) === 'kustomization') ? documents : [text];
}

const keysIn = (text: string): string[] => fieldsIn(text).flatMap(({ key = '' }) => (/^\w+$/.test(key) ? key : []));

const fieldsIn = (text: string) => fieldsByDocument(text).flat();

/** Without blank first and last lines. It ends in a newline only if it did. */
export function trimBlankLines(text: string): string {
  const lines = text.split('\n');
  const [first, last] = [lines.findIndex((line) => line.trim()), lines.findLastIndex((line) => line.trim())];
  return first < 0 ? '' : lines.slice(first, last + 1).join('\n') + (last < lines.length - 1 ? '\n' : '');
}
