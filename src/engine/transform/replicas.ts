import type { FieldSpec } from '../config/field-specs.ts';
import type { Replica } from '../config/shapes.ts';
import { editFields } from '../edit/field-spec.ts';
import { setScalar } from '../edit/set.ts';
import { fail } from '../failure/stop.ts';
import { selectsGvk } from '../resource/id.ts';
import type { Scope } from '../run.ts';
import { scalar, type Node } from '../yaml/node.ts';
import type { Action } from './transformer.ts';

export function replicasAction({ run: { behaviours } }: Scope, replica: Replica, specs: readonly FieldSpec[]): Action {
  const name = replica.name.value;
  return {
    kind: 'replicas',
    node: replica.node,
    subject: name,
    run(resources, step) {
      const cause = { span: replica.count.span ?? step.span };
      const targets = specs.flatMap((spec) =>
        resources
          .named(name)
          .filter(({ resource }) => resources.idsOf(resource).some((id) => id.name === name && selectsGvk(spec, id)))
          .map((slot) => ({ spec, slot })),
      );
      if (targets.length === 0) fail({ code: 'replicas-target-missing', span: replica.name.span, name, specs });
      for (const { spec, slot } of targets) {
        resources.edit(slot, step, ({ node, id, books }, pen) => {
          const change = (old: Node): Node => setScalar(pen, old, scalar(replica.count.value, '!!int'), cause);
          return {
            books,
            node: editFields(node, id, [spec], { pen, behaviours, creates: { kind: 'scalar', cause }, change }),
          };
        });
      }
    },
  };
}
