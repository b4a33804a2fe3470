import { Fragment } from 'react';
import type { BuildComparison, ComparedValue, ResourceDifference } from '../../../analysis/index.ts';
import { counted } from '../../../base/index.ts';
import { PathText } from '../../controls/PathText.tsx';
import { PlaceLink } from '../../controls/PlaceLink.tsx';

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
            {labels.map((label, side) => (
              <th key={side} scope="col">
                <PathText path={label} title={label} />
              </th>
            ))}
          </tr>
        </thead>
        {resources.map((resource, index) => (
          <ResourceRows key={index} resource={resource} labels={labels} />
        ))}
      </table>
      {more > 0 && <p className="muted">And {counted(more, 'more resource')} with differences.</p>}
      {sameCount > 0 && <p className="muted">No difference in {counted(sameCount, 'other resource')}.</p>}
    </>
  );
}

function ResourceRows({ resource, labels }: { resource: ResourceDifference; labels: Labels }) {
  const { kind, left, right, fields, moreFields } = resource;
  return (
    <tbody>
      <tr className="difference-head">
        <th scope="rowgroup">
          <Breakable text={kind} at={/(?<=[a-z])(?=[A-Z])/} />
        </th>
        <Cell value={left && { ...left, place: right ? undefined : left.place }} label={labels[0]} />
        <Cell value={right && { ...right, place: left ? undefined : right.place }} label={labels[1]} />
      </tr>
      {fields.map((field, index) => (
        <tr key={index}>
          <th scope="row">
            <code>
              <Breakable text={field.path} at={/(?<=\.)|(?=\[)/} />
            </code>
          </th>
          <Cell value={field.left} label={labels[0]} />
          <Cell value={field.right} label={labels[1]} />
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

/** If the column's label is a folder, links omit that folder. */
function Cell({ value, label }: { value: ComparedValue | undefined; label: string }) {
  if (!value) return <td className="muted">absent</td>;
  return (
    <td>
      <pre>
        <Marked {...value} />
      </pre>
      {value.place && <PlaceLink place={value.place} within={label} />}
    </td>
  );
}

export function Marked({ text, marks = [] }: Pick<ComparedValue, 'text' | 'marks'>) {
  const cuts = [0, ...marks.flat(), text.length];
  return cuts.slice(1).map((end, at) => {
    const part = text.slice(cuts[at], end);
    return at % 2 === 1 ? <mark key={at}>{part}</mark> : part;
  });
}

export function Breakable({ text, at }: { text: string; at: RegExp }) {
  return text.split(at).map((part, index) => (
    <Fragment key={index}>
      {part}
      <wbr />
    </Fragment>
  ));
}
