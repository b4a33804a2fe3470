import { setFlagsFromString } from 'node:v8';

/** In a run of seconds, these V8 optimisations cost more compile time than they save. */
const SHORT_RUN_FLAGS = [
  '--no-turbo-inlining',
  '--no-turbo-inline-array-builtins',
  '--no-turbo-loop-peeling',
  '--no-allocation-site-pretenuring',
];

export function tuneForShortRun(): void {
  setFlagsFromString(SHORT_RUN_FLAGS.join(' '));
}
