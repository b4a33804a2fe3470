// What the check gives back. All of it is plain data, so a Worker can post it.
import type { Place } from '../base/index.ts';
import type { FieldPath } from '../model/index.ts';

export interface ClusterReport {
  /** The release of the API server that this report speaks for, such as `1.34.3`. */
  kubernetesVersion: string;
  findings: ClusterFinding[];
  notChecked: NotChecked[];
}

/** One reason why the API server would refuse a resource. */
export interface ClusterFinding {
  /** The resource's position in the output, from 0. */
  index: number;
  /** The field as the server names it, such as `spec.ports[0].name`. It is not always a path of the resource. */
  field: string;
  /** What the server prints after the field. */
  message: string;
  /** First the input that made the resource invalid. Then the other inputs behind the fields involved. */
  places: Place[];
  code: RefusalCode;
  /** The field in the output. It may be missing there. */
  path: FieldPath;
  /** The line of the output, from 1, that has this field, or else the nearest field above it. */
  line: number;
  /** The scalar at `path`. It is left out for the data of a Secret. */
  value?: string | number | boolean;
  facts: RefusalFacts;
  kubernetesVersion: string;
}

export type RefusalCode =
  | 'not-served'
  | 'unknown-field'
  | 'wrong-type'
  | 'bad-quantity'
  | 'bad-base64'
  | 'bad-time'
  | 'required'
  | 'unsupported-value'
  | 'bad-syntax'
  | 'too-long'
  | 'out-of-range'
  | 'duplicate'
  | 'not-found'
  | 'selector-mismatch'
  | 'conflict'
  | 'invalid'
  | 'immutable';

/** What a fix needs. Each is given only where it applies. */
export interface RefusalFacts {
  /** The values that the field may have. */
  allowed?: readonly (string | number | boolean)[];
  /** The field, value or kind of which this may be a typo. */
  nearest?: string;
  /** For an unknown field: where the resource's type has a field of this name. */
  belongsAt?: FieldPath;
  expectedType?: ExpectedType;
  /** The rule that a name breaks, such as `dns-label`. */
  syntax?: string;
  maxLength?: number;
  minimum?: number;
  maximum?: number;
  /** The fault is in the last key of `path`, and not in its value. */
  isKey?: boolean;
  /** The `apiVersion` that serves this kind. */
  successor?: string;
  removedIn?: string;
  /** The other fields that the rule compares this one with. */
  related?: readonly FieldPath[];
  /** For `immutable`: the fields that differ from `before`, at or below `path`. */
  changed?: readonly FieldPath[];
  /** The size counts the copy that `kubectl apply` adds. A server-side apply adds none, and is not refused. */
  isOfClientSideApply?: boolean;
  /** The server says this only because of another finding, and it goes away with that one. */
  isConsequence?: boolean;
}

export type ExpectedType = 'string' | 'integer' | 'number' | 'boolean' | 'int-or-string' | 'list' | 'mapping';

/** Something that a cluster may still refuse. */
export interface NotChecked {
  reason: 'build-failed' | 'before-failed' | 'no-crd' | 'unusable-crd' | 'cel' | 'format' | 'too-many' | 'admission';
  /** A sentence for the user. Backticks mark the user's own names. */
  message: string;
  /** The resources that it is about. Empty if it is about the whole build. */
  indexes: number[];
}
