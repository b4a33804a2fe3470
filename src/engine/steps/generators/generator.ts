import type { AnnotatedDocument } from '../../../model/index.ts';
import type { StepPlan } from '../../resource/build-context.ts';
import { WriteRecorder } from '../../resource/write-recorder.ts';
import type { ConfigOrigin } from '../build-metadata.ts';

/** A step that makes one resource. */
export interface Generation extends StepPlan {
  /** The contents of the files that `generate` reads. It never fails. */
  readonly filesRead?: (() => unknown[]) | undefined;
  generate(recorder: WriteRecorder): AnnotatedDocument;
}

export interface Generator extends Generation {
  readonly origin: ConfigOrigin | undefined;
}
