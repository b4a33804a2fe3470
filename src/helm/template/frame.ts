import type { Span } from '../../yaml/index.ts';
import type { Chain, Decision, Origin, Part } from '../data/origin.ts';
import type { Held } from '../data/value.ts';
import type { TemplateCall } from '../types.ts';
import type { Extent, Located } from './syntax.ts';
import type { Template, TemplateSet } from './template-set.ts';

export interface Output {
  text: string;
  /** Empty unless the run is traced. */
  readonly parts: Part[];
}

/** How a template came to run. */
export interface Call extends TemplateCall {
  readonly caller: Frame;
  /** The command that made the call. */
  readonly command: Located;
}

/** One run of one template. */
export class Frame {
  readonly template: Template;
  readonly templates: TemplateSet;
  readonly output: Output;
  readonly calls: Chain<Call>;
  /** The call of `tpl` that this template is written in, and the origin of its string. */
  inline: { readonly span: Span; readonly origin: Origin } | undefined;
  /** The variables in scope, innermost last. */
  readonly names = ['$'];
  readonly values: Held[];
  /** The action that is running. */
  action: Extent;
  /** What was evaluated last, which is what an error names. */
  at: Located;
  /** Whether a template that it called is running. */
  isCalling = false;
  /** Kept by a traced run: the branches that it is in, and what the action has used so far. */
  decisions: Chain<Decision>;
  used: Origin[] = [];

  constructor(template: Template, templates: TemplateSet, dot: Held, output: Output, call?: Call) {
    const { start } = template.body;
    this.template = template;
    this.templates = templates;
    this.output = output;
    this.values = [dot];
    this.at = { start, end: start, position: start };
    this.action = this.at;
    this.calls = call && { item: call, outer: call.caller.calls };
    this.decisions = call?.caller.decisions;
    this.inline = template.isInline ? call?.caller.inline : undefined;
  }

  spanOf({ start, end }: Extent): Span {
    return this.inline?.span ?? { source: this.template.source, start, end };
  }

  declare(name: string, value: Held): void {
    this.names.push(name);
    this.values.push(value);
  }

  /** Ends the scope of all but the first `count` variables. */
  keepVariables(count: number): void {
    if (this.names.length > count) this.names.length = this.values.length = count;
  }
}
