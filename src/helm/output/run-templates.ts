// Parses all templates of a release, and runs those that are not partials.
import { getOrCreate, memoize } from '../../base/index.ts';
import type { Source } from '../../yaml/index.ts';
import type { HelmBehaviours } from '../behaviours.ts';
import { encode, isAscii } from '../data/bytes.ts';
import { isPartial, type ScopedTemplate } from '../objects/scopes.ts';
import { syntaxFailure } from '../template/errors.ts';
import type { Output } from '../template/frame.ts';
import type { Interpreter } from '../template/interpreter.ts';
import { parseTemplate } from '../template/parse.ts';
import { TemplateSyntaxError, type ParsedTemplate } from '../template/syntax.ts';
import { TemplateSet } from '../template/template-set.ts';

export interface RenderedFile extends Output {
  /** In bytes. */
  readonly name: string;
  readonly source: Source;
}

/** The functions that a template may name depend on the version of Helm. */
const parsesOf = memoize((_: Source) => new Map<HelmBehaviours, ParsedTemplate>());

function parse(name: string, source: Source, { isFunction, behaviours }: Interpreter): ParsedTemplate {
  try {
    return getOrCreate(parsesOf(source), behaviours, () =>
      parseTemplate(source.text, { isFunction, toBytes: isAscii(source.text) ? (text) => text : encode }),
    );
  } catch (thrown) {
    throw thrown instanceof TemplateSyntaxError ? syntaxFailure(name, source, thrown) : thrown;
  }
}

export function runTemplates(scoped: readonly ScopedTemplate[], interpreter: Interpreter): RenderedFile[] {
  const templates = new TemplateSet();
  const parsed = scoped.map(({ name, file, enter }) => {
    const source = file.source();
    return { name, source, enter, template: templates.add(name, source, parse(name, source, interpreter)) };
  });
  return parsed
    .filter(({ name }) => !isPartial(name))
    .map(({ name, source, enter, template }) => ({
      name,
      source,
      ...interpreter.render(template, templates, enter()),
    }));
}
