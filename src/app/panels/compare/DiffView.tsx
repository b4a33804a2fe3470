import { Fragment, useState, type ReactNode } from 'react';
import { Button } from 'react-aria-components';
import type { Cause } from '../../../analysis/index.ts';
import { counted, listed, type Place } from '../../../base/index.ts';
import {
  DIFF_SECTIONS,
  failureTitle,
  pathAndLine,
  remarkOnCause,
  remarkOnField,
  remarkOnResources,
  remarkOnRestart,
  summaryOfDiff,
  type ChangedField,
  type ChangedValue,
  type ComparedBuild,
  type InBuilds,
  type RepositoryDiff,
  type WholeResources,
} from '../../../project/builds/index.ts';
import { Prose } from '../../controls/controls.tsx';
import { Breakable, Marked } from './Differences.tsx';
import './compare.css';

/** What a row stands for. Without a place, that is the build's kustomization. */
export interface DiffTarget {
  build: ComparedBuild;
  place?: Place | undefined;
}

interface DiffViewProps {
  diff: RepositoryDiff;
  labels: [before: string, after: string];
  onOpen: (target: DiffTarget) => void;
}

const FIRST_SHOWN = { entries: 30, builds: 8 };

/** What a change does to all builds. */
export function DiffView({ diff, labels, onOpen }: DiffViewProps) {
  const open = (name: string, place?: Place) =>
    onOpen({ build: diff.builds.find((build) => build.name === name)!, place });
  const link = ({ builds }: InBuilds, place: Place | Cause | undefined) =>
    place && (
      <span className="diff-place">
        <Button className="link" onPress={() => open(builds[0]!, place)}>
          {pathAndLine(place)}
        </Button>
        {'side' in place && remarkOnCause(place)}
      </span>
    );
  const entry = (title: ReactNode, { builds }: InBuilds, ...details: ReactNode[]) => (
    <>
      <strong>{title}</strong>
      <div className="diff-builds muted">
        {builds.length > 1 ? `In ${counted(builds.length, 'build')}:` : 'In'}
        <FirstFew items={builds} count={FIRST_SHOWN.builds}>
          {(name) => (
            <Button className="link" onPress={() => open(name)}>
              {name === '.' ? 'the root folder' : name}
            </Button>
          )}
        </FirstFew>
      </div>
      {details.map(
        (detail, at) => detail && <div key={at}>{typeof detail === 'string' ? <Prose text={detail} /> : detail}</div>,
      )}
    </>
  );
  const whole = (each: WholeResources) =>
    entry(namesOf(each.resources), each, link(each, each.cause), remarkOnResources(each));
  const sections: Record<keyof typeof DIFF_SECTIONS, ReactNode[]> = {
    failures: diff.failures.map((each) =>
      entry(failureTitle(each), each, link(each, each.place), <pre>{each.message}</pre>),
    ),
    removed: diff.removed.map(whole),
    refusals: diff.refusals.map((each) =>
      entry(<Prose text={each.title} />, each, link(each, each.place), ...each.details),
    ),
    changed: diff.changed.map((each) =>
      entry(
        namesOf(each.resources),
        each,
        <Fields fields={each.fields} labels={labels} link={(cause) => link(each, cause)} />,
      ),
    ),
    added: diff.added.map(whole),
    restarts: diff.restarts.map((each) => entry(namesOf(each.resources), each, remarkOnRestart(each))),
    notes: diff.notes.map((each) => entry(<Prose text={each.text} />, each)),
  };
  return (
    <div className="repository-diff">
      <p>{summaryOfDiff(diff)}</p>
      {Object.entries(DIFF_SECTIONS).map(([key, title]) => {
        const entries = sections[key as keyof typeof sections];
        return (
          entries.length > 0 && (
            <section key={key} aria-label={title}>
              <h2>{title}</h2>
              <FirstFew items={entries} count={FIRST_SHOWN.entries}>
                {(each) => <div className="diff-entry">{each}</div>}
              </FirstFew>
            </section>
          )
        );
      })}
    </div>
  );
}

const namesOf = (resources: string[]): string => listed(resources, resources.length);

interface FieldsProps {
  fields: ChangedField[];
  labels: string[];
  link: (cause: Cause | undefined) => ReactNode;
}

function Fields({ fields, labels, link }: FieldsProps) {
  const [shown, more] = useFirstFew(fields, FIRST_SHOWN.entries);
  return (
    <>
      <table className="differences">
        <thead>
          <tr>
            {['Field', ...labels].map((label) => (
              <th key={label} scope="col">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map((field, at) => (
            <tr key={at}>
              <th scope="row">
                <code>
                  <Breakable text={field.path} at={/(?<=\.)|(?=\[)/} />
                </code>
              </th>
              <td>
                <Value value={field.before} />
                {field.cause?.side === 'before' && link(field.cause)}
              </td>
              <td>
                <Value value={field.after} />
                {field.cause?.side === 'after' && link(field.cause)}
                <div className="muted">
                  <Prose text={remarkOnField(field)} />
                </div>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </>
  );
}

function Value({ value }: { value: ChangedValue | undefined }) {
  if (!value) return <div className="muted">absent</div>;
  return (
    <pre>
      <Marked {...value} />
    </pre>
  );
}

function FirstFew<Item>(props: { items: Item[]; count: number; children: (item: Item) => ReactNode }) {
  const [shown, more] = useFirstFew(props.items, props.count);
  return (
    <>
      {shown.map((item, at) => (
        <Fragment key={at}>{props.children(item)}</Fragment>
      ))}
      {more}
    </>
  );
}

/** The first items, and a button that shows the rest. */
function useFirstFew<Item>(items: Item[], count: number): [Item[], ReactNode] {
  const [showsAll, setShowsAll] = useState(false);
  if (showsAll || items.length <= count) return [items, undefined];
  return [
    items.slice(0, count),
    <Button key="more" className="link" onPress={() => setShowsAll(true)}>
      Show {(items.length - count).toLocaleString('en')} more
    </Button>,
  ];
}
