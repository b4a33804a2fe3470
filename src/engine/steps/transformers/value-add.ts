import { baseName, joinPath, trimSpace } from '../../../go/index.ts';
import { struct, valueAddTargets, type Decoded, type PLUGIN_SHAPES } from '../../../model/index.ts';
import { scalar, textOf, type Mapping, type Node } from '../../../yaml/index.ts';
import { fail } from '../../errors/abort.ts';
import { decodeConfig } from '../../files/decode.ts';
import { loadFile } from '../../files/folder.ts';
import { readAsConfig } from '../../files/parse.ts';
import { withBuildAnnotationsShown } from '../../resource/build-annotations.ts';
import type { LayerContext } from '../../resource/build-context.ts';
import { updateAt } from '../../resource/field-paths/lookup.ts';
import { splitPath } from '../../resource/field-paths/split-path.ts';
import { select } from '../../resource/select/selector.ts';
import { expectKind, setScalar } from '../../resource/set-field.ts';
import type { Action } from '../action.ts';
import { setNamespace } from './namespace.ts';

type Config = Decoded<typeof PLUGIN_SHAPES.ValueAddTransformer>;

const targetFile = struct('', { targets: valueAddTargets });

/** Puts a value, by default the name of the kustomization's folder, into fields or into paths held in fields. */
export function valueAddAction(context: LayerContext, config: Config): Action {
  const { build } = context;
  const value = trimSpace(config.value.value) || baseName(context.folder.root);
  const targets = targetsOf(context, config);
  return {
    kind: 'valueAdd',
    node: config.node,
    subject: value,
    run(resources, step) {
      const span = config.value.span ?? step.span;
      for (const { selector, fieldPath, filePathPosition } of targets) {
        const [path, position] = [splitPath(fieldPath.value, '/', false), Number(filePathPosition.value)];
        const cause = { span, parts: position > 0 ? [{ name: `added ${value}`, span, isDropped: false }] : undefined };
        for (const slot of selector ? select(build, resources, selector, step) : resources.slots()) {
          resources.edit(slot, step, (resource, recorder) => {
            if (fieldPath.value === 'metadata/namespace')
              return {
                buildAnnotations: resource.buildAnnotations,
                node: setNamespace(build, recorder, resource, value),
              };
            const change = (old: Node): Node => {
              expectKind(old, 'scalar');
              return setScalar(
                recorder,
                old,
                scalar(position > 0 ? insertPart(textOf(old), position - 1, value) : value),
                cause,
              );
            };
            return withBuildAnnotationsShown(
              resource,
              (node) => updateAt(node, path, { kind: 'scalar', recorder, cause }, change) as Mapping,
            );
          });
        }
      }
    },
  };
}

function targetsOf(context: LayerContext, { node, targets, targetFilePath }: Config): Config['targets'] {
  const source = targetFilePath.value === '' ? undefined : loadFile(context, targetFilePath).source;
  const all = [
    ...targets,
    ...(source ? decodeConfig(readAsConfig(context.build, source), targetFile, context.build).targets : []),
  ];
  if (all.length === 0) fail({ code: 'value-add-config', span: node.span, why: 'no-targets', position: '' });
  for (const {
    node: target,
    fieldPath,
    filePathPosition: { value: position },
  } of all) {
    const why = fieldPath.value === '' ? 'no-path' : Number(position) < 0 && 'negative-position';
    if (why) fail({ code: 'value-add-config', span: target.span, why, position });
  }
  return all;
}

function insertPart(path: string, position: number, part: string): string {
  const parts = path.split('/').filter(Boolean).toSpliced(position, 0, part);
  return joinPath(path.startsWith('/') ? '/' : '', ...parts);
}
