// The functions that print and read YAML, JSON and TOML. Most of them give an error as their result.
import { YamlError } from '../../../yaml/index.ts';
import type { HelmBehaviours } from '../../behaviours.ts';
import { computes, withMustForms, type Functions } from '../../data/define.ts';
import { ANY_LIST, ANY_MAP, dictOf, List, type Held } from '../../data/value.ts';
import { FunctionError } from '../../failure.ts';
import { printJson } from './json.ts';
import { PLAIN_YAML, PRETTY_YAML, printYaml } from './print-yaml.ts';
import { readDocument } from './read.ts';
import { printToml, readToml } from './toml.ts';

function orElse(compute: () => Held, onError: (problem: string) => Held): Held {
  try {
    return compute();
  } catch (thrown) {
    const isOrdinary =
      thrown instanceof YamlError || (thrown instanceof FunctionError && thrown.reason.code !== 'limit');
    if (!isOrdinary) throw thrown;
    return onError(thrown.message);
  }
}

const orEmpty = (print: (held: Held) => Held) =>
  computes(['held'], (held) =>
    orElse(
      () => print(held),
      () => '',
    ),
  );

function fail(problem: string): never {
  throw new FunctionError(problem);
}

const mapReader = (format: 'yaml' | 'json') =>
  computes(['heldString'], (text) =>
    orElse(
      () => readDocument(text, format, ANY_MAP),
      (problem) => dictOf({ Error: problem }),
    ),
  );

const listReader = (format: 'yaml' | 'json') =>
  computes(['heldString'], (text) =>
    orElse(
      () => readDocument(text, format, ANY_LIST),
      (problem) => new List([problem]),
    ),
  );

export function formatFunctions({ hasMustEncoders, tomlExponents }: HelmBehaviours): Functions {
  const mustEncoders = {
    mustToYaml: computes(['held'], (held) => orElse(() => printYaml(held, PLAIN_YAML), fail)),
    mustToToml: computes(['any'], (value) => printToml(value, tomlExponents)),
  };
  return {
    ...withMustForms({
      toJson: computes(['held'], (held) => printJson(held)),
      toPrettyJson: computes(['held'], (held) => printJson(held, { indent: '  ' })),
      toRawJson: computes(['held'], (held) => printJson(held, { isRaw: true })),
      fromJson: computes(['heldString'], (text) => readDocument(text, 'json')),
    }),
    ...(hasMustEncoders && mustEncoders),
    toJson: orEmpty(printJson),
    toPrettyJson: orEmpty((held) => printJson(held, { indent: '  ' })),
    toYaml: orEmpty((held) => printYaml(held, PLAIN_YAML)),
    toYamlPretty: orEmpty((held) => printYaml(held, PRETTY_YAML)),
    toToml: computes(['any'], (value) =>
      orElse(
        () => printToml(value, tomlExponents),
        (problem) => problem,
      ),
    ),
    fromYaml: mapReader('yaml'),
    fromJson: mapReader('json'),
    fromYamlArray: listReader('yaml'),
    fromJsonArray: listReader('json'),
    fromToml: computes(['string'], readToml),
  };
}
