// A workspace as bytes: one JSON object, then a zero byte and the binary contents if there are any.
import { concatBytes } from '@noble/hashes/utils.js';
import { bytesOf, decodeUtf8, LIMITS } from '../../base/index.ts';
import { hasTooManyQuestions, isAbsentField, isQuestion, MOST_QUESTIONS, type Workspace } from '../../model/index.ts';
import { tooManyBytes } from './compression.ts';
import { LinkError, malformed, tooLarge } from './error.ts';

export function writePayload(workspace: Workspace): Uint8Array {
  const { files, ...settings } = checked(workspace);
  const binaries: Uint8Array[] = [];
  // JSON.stringify escapes lone surrogates, so every string survives UTF-8.
  const json = JSON.stringify({ ...settings, files }, function (this: Record<string, unknown>, key, value: unknown) {
    // `value` has been through toJSON, which a Buffer has.
    const original = this[key];
    if (!(original instanceof Uint8Array)) return value;
    binaries.push(original);
    return { $bytes: original.length };
  });
  return binaries.length > 0 ? concatBytes(bytesOf(`${json}\0`), ...binaries) : bytesOf(json);
}

export function readPayload(payload: Uint8Array): Workspace {
  const separator = payload.indexOf(0);
  const jsonEnd = separator < 0 ? payload.length : separator;
  let at = jsonEnd + 1;
  const revive = (_key: string, value: unknown) => {
    if (!isRecord(value) || typeof value.$bytes !== 'number') return value;
    const bytes = payload.slice(at, at + value.$bytes);
    if (bytes.length !== value.$bytes) throw new RangeError();
    at += bytes.length;
    return bytes;
  };
  let fields: unknown;
  try {
    fields = JSON.parse(decodeUtf8(payload.subarray(0, jsonEnd)), revive);
  } catch {
    throw malformed('its contents cannot be read');
  }
  if (!isRecord(fields)) throw malformed('its contents are not a record');
  return checked({ files: {}, dir: '.', ...fields });
}

const isText = (value: unknown) => typeof value === 'string';
const isTextList = (value: unknown) => Array.isArray(value) && value.every(isText);
const isVersionList = (value: unknown) =>
  Array.isArray(value) && value.every((each) => isRecord(each) && isText(each.name));

const isContent = (value: unknown) => isText(value) || value instanceof Uint8Array;
const isFiles = (value: unknown) => isRecord(value) && Object.values(value).every(isContent);

/** The fields that this version knows. Any other passes through unread. */
const FIELD_CHECKS: Record<string, (value: unknown) => boolean> = {
  files: isFiles,
  folders: isTextList,
  dir: isText,
  release: isText,
  loadRestrictor: (value) => value === 'rootOnly' || value === 'none',
  helm: isText,
  flux: (value) => isRecord(value) && isText(value.file) && isText(value.name),
  openFile: isText,
  expectedOutput: isText,
  expectedPartial: (value) => typeof value === 'boolean',
  expectedAbsent: (value) => Array.isArray(value) && value.every(isAbsentField),
  questions: (value) => Array.isArray(value) && value.every(isQuestion),
  note: isText,
  report: isReport,
  isCourse: (value) => typeof value === 'boolean',
  attemptAt: isFiles,
  edited: isEdits,
};

function isEdits(value: unknown): boolean {
  if (!isRecord(value) || !isRecord(value.before)) return false;
  const { before, deletedFiles = 0, fields = [] } = value;
  const hasContents = Object.values(before).every((file) => file === null || isContent(file));
  return hasContents && Number.isInteger(deletedFiles) && isTextList(fields);
}

function isReport(value: unknown): boolean {
  if (!isRecord(value)) return false;
  const {
    error = '',
    output = '',
    expectedOutput = '',
    versions = [],
    missingFiles = [],
    skippedCommands = [],
  } = value;
  return (
    [error, output, expectedOutput].every(isText) &&
    [missingFiles, skippedCommands].every(isTextList) &&
    isVersionList(versions)
  );
}

function checked(fields: object): Workspace {
  for (const [name, isValid] of Object.entries(FIELD_CHECKS)) {
    const value: unknown = Reflect.get(fields, name);
    if (value !== undefined && !isValid(value)) throw malformed(`its field "${name}" has a value it cannot have`);
  }
  const workspace = fields as Workspace;
  checkSize(workspace);
  if (hasTooManyQuestions(workspace)) throw tooLarge(`${MOST_QUESTIONS} questions`);
  checkPaths(workspace);
  for (const others of [workspace.attemptAt, workspace.edited?.before]) {
    const files = Object.fromEntries(Object.entries(others ?? {}).map(([path, content]) => [path, content ?? '']));
    checkSize({ files, dir: '.' });
    checkPaths({ files, dir: '.' });
  }
  return workspace;
}

function checkSize({ files, folders = [] }: Workspace): void {
  const contents = Object.values(files);
  if (Math.max(contents.length, folders.length) > LIMITS.workspaceFiles) {
    throw tooLarge(`${LIMITS.workspaceFiles.toLocaleString('en')} files`);
  }
  const bytes = contents.reduce((sum, content) => sum + bytesOf(content).length, 0);
  if (bytes > LIMITS.workspaceBytes) throw tooManyBytes();
}

function checkPaths({ files, folders = [], dir, openFile = '.', flux }: Workspace): void {
  const outside = [...Object.keys(files), ...folders, dir, openFile, flux?.file ?? '.'].find(leavesRoot);
  if (outside === undefined) return;
  throw new LinkError('bad-path', `A link cannot hold the path ${JSON.stringify(outside)}: it leaves the root folder.`);
}

function leavesRoot(path: string): boolean {
  let depth = 0;
  for (const segment of path.split('/')) {
    if (segment === '..') depth--;
    else if (segment !== '.' && segment !== '') depth++;
    if (depth < 0) return true;
  }
  return path.startsWith('/');
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Uint8Array);
}
