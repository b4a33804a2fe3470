// Versions and constraints. Helm orders versions as npm does, but reads both in ways of its own.
import compare from 'semver/functions/compare.js';
import { computes, type Functions } from '../data/define.ts';
import { Integer, Struct, type Value } from '../data/value.ts';
import { FunctionError } from '../failure.ts';
import { wrongType } from './builtins.ts';

export interface Version {
  readonly numbers: readonly [major: bigint, minor: bigint, patch: bigint];
  readonly prerelease: string;
  readonly metadata: string;
}

const LABELS = '[\\dA-Za-z-]+(?:\\.[\\dA-Za-z-]+)*';
const versionPattern = (number: string) =>
  `v?(${number})(?:\\.(${number}))?(?:\\.(${number}))?(?:-(${LABELS}))?(?:\\+(${LABELS}))?`;
const VERSION = new RegExp(`^${versionPattern('\\d+')}$`);
const PARTIAL = versionPattern('\\d+|[xX*]');
const COMPARISON = new RegExp(`\\s*(!=|>=|=>|<=|=<|~>|[=><~^]|)\\s*${PARTIAL}(?:\\s*,(?=.)|\\s+|$)`, 'gy');
const HYPHEN_RANGE = /([^\s,|]+)\s+-\s+([^\s,|]+)/g;

export function parseVersion(text: string): Version | undefined {
  const [, major, minor = '0', patch = '0', prerelease = '', metadata = ''] = VERSION.exec(text) ?? [];
  if (major === undefined || /(?:^|\.)0\d+(?:\.|$)/.test(prerelease)) return undefined;
  return { numbers: [BigInt(major), BigInt(minor), BigInt(patch)], prerelease, metadata };
}

function versionText({ numbers, prerelease, metadata }: Version): string {
  return numbers.join('.') + (prerelease && `-${prerelease}`) + (metadata && `+${metadata}`);
}

function compareVersions(left: Version, right: Version): number {
  // The library takes no number above 2^53, and Helm takes a timestamp in nanoseconds.
  const difference = left.numbers.map((number, at) => number - (right.numbers[at] ?? 0n)).find(Boolean);
  if (difference) return difference < 0n ? -1 : 1;
  const labelled = ({ prerelease }: Version) => `0.0.0${prerelease && `-${prerelease}`}`;
  return compare(labelled(left), labelled(right), { loose: true });
}

interface Comparison {
  readonly operator: string;
  readonly bound: Version;
  /** How many of its numbers are written, before any wildcard. */
  readonly precision: number;
}

/** Alternatives, each of which needs all its comparisons. */
function parseConstraint(text: string): Comparison[][] | undefined {
  const alternatives = text
    .replace(HYPHEN_RANGE, '>= $1, <= $2')
    .split('||')
    .map((alternative) => {
      const matches = [...alternative.matchAll(COMPARISON)];
      const isWhole = matches.reduce((length, [match]) => length + match.length, 0) === alternative.length;
      return isWhole ? matches.map(comparisonOf) : [];
    });
  return alternatives.every(({ length }) => length > 0) ? alternatives : undefined;
}

function comparisonOf([, operator = '', major, minor, patch, prerelease = '']: RegExpExecArray): Comparison {
  const written = [major, minor, patch, undefined];
  const precision = written.findIndex((number) => !/^\d/.test(number ?? ''));
  const numberAt = (at: number) => BigInt(at < precision ? (written[at] ?? 0) : 0);
  return { operator, precision, bound: { numbers: [numberAt(0), numberAt(1), numberAt(2)], prerelease, metadata: '' } };
}

function meets(version: Version, { operator, bound, precision }: Comparison): boolean {
  const order = compareVersions(version, bound);
  const shares = (count: number) => bound.numbers.slice(0, count).every((number, at) => number === version.numbers[at]);
  const isExact = precision === 3;
  const isNear =
    order >= 0 && (precision === 0 || (isExact && !bound.numbers.some(Boolean)) || shares(Math.min(precision, 2)));
  // A lone `*` counts as 0.0.0 under most operators.
  const isCovered = precision === 0 ? order === 0 : shares(precision);
  switch (operator) {
    case '!=':
      if (precision === 2 && isCovered) return version.prerelease !== bound.prerelease;
      return isExact ? order !== 0 : !isCovered;
    case '>':
      return order > 0 && (isExact || !isCovered);
    case '<':
      return order < 0;
    case '>=':
    case '=>':
      return order >= 0;
    case '<=':
    case '=<':
      return order <= 0 || (!isExact && shares(precision || 2));
    case '~':
    case '~>':
      return isNear;
    case '^': {
      const firstNonZero = bound.numbers.findIndex(Boolean) + 1;
      return order >= 0 && shares(firstNonZero || precision || 3);
    }
    default:
      return isExact ? order === 0 : isNear;
  }
}

/** Undefined for a constraint that is malformed. A pre-release meets only an alternative that names one. */
export function satisfies(version: Version, constraint: string): boolean | undefined {
  return parseConstraint(constraint)?.some(
    (comparisons) =>
      (!version.prerelease || comparisons.some(({ bound }) => bound.prerelease)) &&
      comparisons.every((comparison) => meets(version, comparison)),
  );
}

export function isCompatible(constraint: string, text: string): boolean {
  const version = parseVersion(text);
  return version !== undefined && satisfies(version, constraint) === true;
}

/** For sorting. What is not a version comes last. */
export function newestFirst(leftText: string, rightText: string): number {
  const [left, right] = [parseVersion(leftText), parseVersion(rightText)];
  return left && right ? compareVersions(right, left) : Number(!left) - Number(!right);
}

function versionOrFail(text: string): Version {
  const version = parseVersion(text);
  if (!version) throw new FunctionError('invalid semantic version');
  return version;
}

function versionStruct(version: Version, original: string, type = '*semver.Version'): Struct {
  const [major, minor, patch] = version.numbers;
  const constant = (value: Value) => computes([], () => value);
  const comparing = (result: (order: number) => Value) =>
    computes(['any'], (other) => {
      if (!(other instanceof Struct) || other.type !== '*semver.Version') throw wrongType('expected *semver.Version');
      return result(compareVersions(version, versionOrFail(other.traits.text ?? '')));
    });
  const changed = (changes: Partial<Version>) => {
    const next = { ...version, ...changes };
    return versionStruct(next, (original.startsWith('v') ? 'v' : '') + versionText(next), 'semver.Version');
  };
  const raised = (...numbers: [bigint, bigint, bigint]) =>
    computes([], () => changed({ numbers, prerelease: '', metadata: '' }));
  const text = versionText(version);
  const methods = {
    Major: constant(new Integer(major, 'uint64')),
    Minor: constant(new Integer(minor, 'uint64')),
    Patch: constant(new Integer(patch, 'uint64')),
    Prerelease: constant(version.prerelease),
    Metadata: constant(version.metadata),
    Original: constant(original),
    String: constant(text),
    Compare: comparing(BigInt),
    Equal: comparing((order) => order === 0),
    LessThan: comparing((order) => order < 0),
    LessThanEqual: comparing((order) => order <= 0),
    GreaterThan: comparing((order) => order > 0),
    GreaterThanEqual: comparing((order) => order >= 0),
    IncMajor: raised(major + 1n, 0n, 0n),
    IncMinor: raised(major, minor + 1n, 0n),
    IncPatch: raised(major, minor, version.prerelease ? patch : patch + 1n),
    SetPrerelease: computes(['string'], (prerelease) => changed({ prerelease })),
    SetMetadata: computes(['string'], (metadata) => changed({ metadata })),
  };
  return new Struct(type, {}, { text, json: text, methods });
}

export const SEMVER: Functions = {
  semver: computes(['string'], (text) => versionStruct(versionOrFail(text), text)),
  semverCompare: computes(['string', 'string'], (constraint, text) => {
    const result = satisfies(versionOrFail(text), constraint);
    if (result === undefined) throw new FunctionError(`improper constraint: ${constraint}`);
    return result;
  }),
};
