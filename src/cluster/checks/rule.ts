// How rules are put together.
import { memoize } from '../../base/index.ts';
import type { Field } from './field.ts';
import { isObject } from './json.ts';

export type Rule = Check | Table | readonly Rule[];

/** It is called for a missing field too. */
export type Check = ((field: Field) => void) & { readonly inner?: Rule };

/**
 * Rules for the fields of a mapping, which apply only if the mapping is there. The key `ports[]` stands for each item
 * of `ports`, and `.` for the mapping itself.
 */
export interface Table {
  readonly [key: string]: Rule;
}

export type Condition = (field: Field) => boolean;

export function apply(rule: Rule, field: Field): void {
  if (typeof rule === 'function') rule(field);
  else if (isRuleList(rule)) for (const each of rule) apply(each, field);
  else if (isObject(field.value)) {
    for (const row of rowsOf(rule)) {
      if (row.key === '.') apply(row.rule, field);
      else if (!row.isForItems) apply(row.rule, field.child(row.key));
      else if (field.value[row.key]) for (const item of field.child(row.key).items) apply(row.rule, item);
    }
  }
}

export function isRuleList(rule: Rule): rule is readonly Rule[] {
  return Array.isArray(rule);
}

const rowsOf = memoize((table: Table) =>
  Object.entries(table).map(([key, rule]) => ({ key: key.replace('[]', ''), isForItems: key.endsWith('[]'), rule })),
);

export function passes(rule: Rule, field: Field): boolean {
  const { length } = field.refusals;
  apply(rule, field);
  return field.refusals.length === length;
}

/** `inner` lets a test find every table, and hold its keys against the schema. */
function around(inner: Rule, check: (field: Field) => void): Check {
  return Object.assign(check, { inner });
}

export function when(condition: Condition, rule: Rule, otherwise: Rule = []): Check {
  return around([rule, otherwise], (field) => apply(condition(field) ? rule : otherwise, field));
}

/** Stops at the first rule that refuses the field. */
export function inTurn(...rules: Rule[]): Check {
  return around(rules, (field) => {
    for (const rule of rules) if (!passes(rule, field)) return;
  });
}

/** For the many places where the server's path is not the field's own. */
export function shownAs(name: (field: Field) => string, rule: Rule): Check {
  return around(rule, (field) =>
    apply(
      rule,
      field.shownAs(() => name(field)),
    ),
  );
}

/** For a rule that the server also applies to a copy that it makes of the field. `name` is that copy's. */
export function alsoAs(name: (field: Field) => string, rule: Rule): Check {
  return around(rule, (field) => {
    const { length } = field.refusals;
    apply(rule, field);
    const first = field.refusals[length];
    if (first) field.shownAs(() => name(field)).refuse(first.code, first.message, { isConsequence: true });
  });
}

export const atParent = (rule: Rule): Check => shownAs(({ parent }) => parent.name, rule);

export const renamed = (key: string, rule: Rule): Check => shownAs(({ parent }) => `${parent.name}.${key}`, rule);

/** The server leaves the index out of the path of this item. */
export const withoutIndex = atParent;

/** Whether a field beside this one has one of these values. A missing field has the value `''`. */
export function siblingIs(path: string, ...values: (string | boolean)[]): Condition {
  return (field) => values.includes((field.sibling(path).value ?? '') as string);
}

export const isSet: Condition = (field) => field.isSet;
