import { memoize } from '../base/index.ts';
import type { VariableUse } from '../model/index.ts';
import type { Scalar } from '../yaml/index.ts';
import { envsubst, type Expanded } from './envsubst.ts';
import type { FluxObject } from './object.ts';

export type PostBuild = NonNullable<FluxObject['spec']['postBuild']>;

export function expand({ substitute }: PostBuild, text: string): Expanded {
  return envsubst(text, (name) => withoutLineFeeds(substitute.get(name)?.value));
}

function withoutLineFeeds(value: Scalar | undefined): string {
  return value ? cleaned(value) : '';
}

const cleaned = memoize(({ value }: Scalar) => value.replaceAll('\n', ''));

/** The variables that one text names, and what each becomes. */
export function usesIn(postBuild: PostBuild, text: string): VariableUse[] {
  if (!text.includes('${')) return [];
  const { substitute, substituteFrom } = postBuild;
  return expand(postBuild, text).mentions.map(({ name, offset, hasDefault }) => {
    const value = substitute.get(name)?.value;
    const outcome = hasDefault && !withoutLineFeeds(value) ? 'default' : value ? 'value' : 'empty';
    return {
      name,
      offset,
      outcome: substitute.size === 0 ? 'kept' : outcome,
      isUnknown: !value && substituteFrom.length > 0,
    };
  });
}
