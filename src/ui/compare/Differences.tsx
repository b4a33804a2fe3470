import { Fragment } from 'react';
import type { BuildComparison } from '../../insight/compare/builds.ts';
import type { ResourceDifference, Value } from '../../insight/compare/resources.ts';
import { counted } from '../common/format.ts';
import { PlaceLink } from '../common/PlaceLink.tsx';

type Labels = [left: string, right: string];

/** Two builds side by side, by resource and field. */
export function Differences({ comparison, labels }: { comparison: BuildComparison; labels: Labels }) {
  if ('failures' in comparison) {
    return comparison.failures.map(
      (message, side) =>
        message !== undefined && (
          <div key={side} className="compare-failure">
            <strong>{labels[side]}: the build fails</strong>
            <pre>{message}</pre>
          </div>
        ),
    );
  }
  const { resources, sameCount, more } = comparison;
  if (resources.length === 0) return <p className="muted">No difference in {counted(sameCount, 'resource')}.</p>;
  return (
    <>
      <table className="differences">
        <thead>
          <tr>
            <th scope="col">Field</th>
            <th scope="col">{labels[0]}</th>
            <th scope="col">{labels[1]}</th>
          </tr>
        </thead>
        {resources.map((resource, index) => (
          <ResourceRows key={index} resource={resource} />
        ))}
      </table>
      {more > 0 && <p className="muted">And {counted(more, 'more resource')} with differences.</p>}
      {sameCount > 0 && <p className="muted">No difference in {counted(sameCount, 'other resource')}.</p>}
    </>
  );
}

function ResourceRows({ resource: { kind, left, right, fields, moreFields } }: { resource: ResourceDifference }) {
  return (
    <tbody>
      <tr className="difference-head">
        <th scope="rowgroup">{kind}</th>
        <Cell value={left && { ...left, place: right ? undefined : left.place }} />
        <Cell value={right && { ...right, place: left ? undefined : right.place }} />
      </tr>
      {fields.map((field, index) => (
        <tr key={index}>
          <th scope="row">
            <code>
              {field.path.split(/(?<=\.)/).map((part, at) => (
                <Fragment key={at}>
                  {part}
                  <wbr />
                </Fragment>
              ))}
            </code>
          </th>
          <Cell value={field.left} />
          <Cell value={field.right} />
        </tr>
      ))}
      {moreFields > 0 && (
        <tr>
          <td className="muted" colSpan={3}>
            {counted(moreFields, 'more field')}
          </td>
        </tr>
      )}
    </tbody>
  );
}

function Cell({ value }: { value: Value | undefined }) {
  if (!value) return <td className="muted">absent</td>;
  return (
    <td>
      <pre>{value.text}</pre>
      {value.place && <PlaceLink place={value.place} />}
    </td>
  );
}
