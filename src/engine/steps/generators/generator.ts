import type { AnnotatedDocument, Step } from '../../../model/index.ts';
import type { StepPlan } from '../../resource/build-context.ts';
import { WriteRecorder } from '../../resource/write-recorder.ts';
import type { ConfigOrigin } from '../build-metadata.ts';

/** A step that makes resources. */
export interface Generation extends StepPlan {
  /** What `generate` takes from files. A rebuild compares these by identity. */
  readonly filesRead?: ((step: Step) => unknown[]) | undefined;
  generate(recorder: WriteRecorder): AnnotatedDocument | AnnotatedDocument[];
}

export interface Generator extends Generation {
  readonly origin: ConfigOrigin | undefined;
}
