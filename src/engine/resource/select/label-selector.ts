// Kubernetes label selectors, such as "app=web,tier in (a,b),!canary", with the error text of Go's parser.
import { memoize } from '../../../base/index.ts';
import { goQuote } from '../../../go/index.ts';
import type { Scalar } from '../../../yaml/index.ts';
import { labelKeyProblems, labelValueProblems } from './label-syntax.ts';

export type LabelSelector =
  | {
      ok: true;
      /** `warn` gets the line that kustomize logs when `<` or `>` meets a label that is not a number. */
      matches(labels: Labels, warn?: Warn): boolean;
      canWarn: boolean;
      /** Each label that must have one of some values. */
      required: readonly { key: string; values: readonly string[] }[];
    }
  | { ok: false; reason: string };

type Labels = ReadonlyMap<string, string>;
type Warn = (line: string) => void;

export const labelSelectorOf = memoize(({ value }: Scalar) => parseLabelSelector(value));

export function parseLabelSelector(text: string): LabelSelector {
  try {
    // Go tests them in the order of their keys, which decides whether a warning is reached.
    const requirements = parseRequirements(new Tokens(text)).sort(
      (a, b) => Number(a.key > b.key) - Number(a.key < b.key),
    );
    return {
      ok: true,
      matches: (labels, warn) => requirements.every((each) => holds(each, labels, warn)),
      canWarn: requirements.some((each) => 'bound' in each),
      required: requirements.flatMap((each) => (each.test === 'among' ? each : [])),
    };
  } catch (thrown) {
    if (thrown instanceof SelectorError) return { ok: false, reason: thrown.message };
    throw thrown;
  }
}

type Requirement =
  | { key: string; test: 'present' | 'absent' }
  | { key: string; test: 'among' | 'not-among'; values: string[] }
  | { key: string; test: '<' | '>'; bound: bigint };

function holds(requirement: Requirement, labels: Labels, warn?: Warn): boolean {
  const value = labels.get(requirement.key);
  if (value === undefined) return requirement.test === 'absent' || requirement.test === 'not-among';
  switch (requirement.test) {
    case 'present':
    case 'absent':
      return requirement.test === 'present';
    case 'among':
    case 'not-among':
      return requirement.values.includes(value) === (requirement.test === 'among');
    case '<':
    case '>': {
      const number = parseInt64(value);
      if (typeof number === 'bigint')
        return requirement.test === '<' ? number < requirement.bound : number > requirement.bound;
      const all = [...labels].map((pair) => pair.join('=')).sort();
      warn?.(
        `ParseInt failed for value ${value} in label ${all.join()}, strconv.ParseInt: parsing ${goQuote(value)}: ${number}`,
      );
      return false;
    }
  }
}

function parseInt64(text: string): bigint | 'invalid syntax' | 'value out of range' {
  if (!/^[+-]?\d+$/.test(text)) return 'invalid syntax';
  const number = BigInt(text);
  return BigInt.asIntN(64, number) === number ? number : 'value out of range';
}

function parseRequirements(tokens: Tokens): Requirement[] {
  if (tokens.next === END) return [];
  const requirements: Requirement[] = [];
  let expected = "!, identifier, or 'end of string'";
  for (;;) {
    if (tokens.next !== '!' && !isWord(tokens.next)) throw new SelectorError(found(tokens.next, expected));
    requirements.push(parseRequirement(tokens));
    const separator = tokens.take();
    if (separator === END) return requirements;
    if (separator !== ',') throw new SelectorError(found(separator, "',' or 'end of string'"));
    expected = "identifier after ','";
  }
}

function parseRequirement(tokens: Tokens): Requirement {
  const negated = tokens.skip('!');
  const key = tokens.word();
  const problems = labelKeyProblems(key);
  if (problems.length > 0) throw badRequirement(`invalid label key ${goQuote(key)}: ${problems.join('; ')}`);
  if (negated) return { key, test: 'absent' };
  if (tokens.atRequirementEnd) return { key, test: 'present' };

  const operator = tokens.take();
  const singleValue = () => (tokens.atRequirementEnd ? '' : tokens.word());
  switch (operator) {
    case 'in':
    case 'notin':
      return { key, test: operator === 'in' ? 'among' : 'not-among', values: checkValues(key, parseSet(tokens)) };
    case '=':
    case '==':
    case '!=':
      return { key, test: operator === '!=' ? 'not-among' : 'among', values: checkValues(key, [singleValue()]) };
    case '<':
    case '>': {
      const value = singleValue();
      const bound = parseInt64(value);
      if (typeof bound !== 'bigint') throw badRequirement("for 'Gt', 'Lt' operators, the value must be an integer");
      // A sign is no part of a label value, so "-1" is refused here.
      checkValues(key, [value]);
      return { key, test: operator, bound };
    }
    default:
      throw badRequirement(found(operator, "'=', '!=', '==', 'in', notin'"));
  }
}

/** A list in brackets, where a gap stands for the empty value. */
function parseSet(tokens: Tokens): string[] {
  if (!tokens.skip('(')) throw badRequirement(`found '${tokens.next}' expected: '('`);
  if (tokens.skip(')')) return [''];
  if (tokens.next !== ',' && !isWord(tokens.next)) throw badRequirement(found(tokens.next, "',', ')' or identifier"));
  const values = tokens.next === ',' ? [''] : [];
  for (;;) {
    const token = tokens.take();
    if (isWord(token)) {
      values.push(token);
      if (tokens.skip(')')) return values;
      if (tokens.next !== ',') throw badRequirement(found(tokens.next, "',' or ')'"));
    } else if (token !== ',') {
      throw badRequirement(found(token, "',', or identifier"));
    } else if (tokens.skip(')')) {
      return [...values, ''];
    } else if (tokens.skip(',')) {
      // Go takes two commas at once and then wants more, so "(a,,)" is refused while "(a,)" is not.
      values.push('');
    }
  }
}

function checkValues(key: string, values: string[]): string[] {
  for (const value of values.toSorted()) {
    const problems = labelValueProblems(value);
    if (problems.length === 0) continue;
    throw badRequirement(`invalid label value: ${goQuote(value)}: at key: ${goQuote(key)}: ${problems.join('; ')}`);
  }
  return values;
}

const END = '';

const isWord = (token: string) => /^[^=!(),<>]/.test(token);

class Tokens {
  readonly #tokens: string[];
  #at = 0;

  constructor(text: string) {
    // To Go's lexer a zero byte ends a token, or the whole text where a token should start.
    const matches = text.matchAll(/[ \t\r\n]*([=!]=|[=!(),<>]|[^=!(),<> \t\r\n\0]+)\0?/gy);
    this.#tokens = Array.from(matches, (match) => match[1] ?? END);
  }

  get next(): string {
    return this.#tokens[this.#at] ?? END;
  }

  get atRequirementEnd(): boolean {
    return this.next === END || this.next === ',';
  }

  take(): string {
    return this.#tokens[this.#at++] ?? END;
  }

  skip(token: string): boolean {
    if (this.next !== token) return false;
    this.#at++;
    return true;
  }

  word(): string {
    if (!isWord(this.next)) throw badRequirement(found(this.next, 'identifier'));
    return this.take();
  }
}

class SelectorError extends Error {}

const badRequirement = (reason: string) => new SelectorError(`unable to parse requirement: ${reason}`);

const found = (token: string, expected: string) => `found '${token}', expected: ${expected}`;
