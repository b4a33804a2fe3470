// What the API server knows of its built-in kinds. It loads on its own, without the rules or the engine.
export { successorOf, type Successor } from './removed-versions.ts';
export {
  builtInKind,
  builtInKinds,
  describeType,
  KUBERNETES_VERSION,
  referenceUrl,
  typeAt,
  type BuiltInKind,
  type FieldFacts,
  type FieldType,
  type ObjectType,
} from './schema.ts';
