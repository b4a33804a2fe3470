import { useEffect, useMemo, useRef, type KeyboardEvent } from 'react';
import type { ResourceSummary } from '../../../analysis/index.ts';
import { rowAfterKey, VirtualRows, type VirtualRowsHandle } from '../../controls/VirtualRows.tsx';
import { choose, useOutput, useSelectedResource } from './store.ts';

const ROW_HEIGHT = 24;
const rowId = (row: number) => `resource-row-${row}`;

export function ResourceList({ resources }: { resources: ResourceSummary[] }) {
  const filter = useOutput((state) => state.filter);
  const selected = useSelectedResource();
  const matches = useMemo(() => matching(resources, filter), [resources, filter]);
  const showsNamespaces = useMemo(
    () => new Set(resources.map(({ namespace }) => namespace).filter(Boolean)).size > 1,
    [resources],
  );
  const selectedRow = matches.indexOf(selected);
  const currentRow = Math.max(0, selectedRow);
  const list = useRef<VirtualRowsHandle>(null);
  useEffect(() => list.current?.scrollToRow(currentRow, 'nearest'), [currentRow, filter]);

  function show(index: number | undefined) {
    if (index === undefined) return;
    choose(resources, index);
    useOutput.setState({ scrollTo: { line: resources[index]!.firstLine }, line: undefined });
  }

  function onFilter(text: string) {
    useOutput.setState({ filter: text });
    const found = matching(resources, text);
    if (!found.includes(selected)) show(found[0]);
  }

  function onKeyDown(event: KeyboardEvent) {
    const row = event.key === 'Enter' ? currentRow : rowAfterKey(event, selectedRow, matches.length);
    if (row === undefined) return;
    event.preventDefault();
    show(matches[row]);
  }

  return (
    <div className="resource-list">
      <input
        className="input"
        type="search"
        aria-label="Filter resources"
        placeholder="Filter resources"
        spellCheck={false}
        value={filter}
        onChange={(event) => onFilter(event.target.value)}
        onKeyDown={(event) => event.key.match(/^Arrow(Up|Down)$/) && onKeyDown(event)}
      />
      {matches.length === 0 ? (
        <p className="empty">{resources.length === 0 ? 'No resources.' : 'No resource matches.'}</p>
      ) : (
        <VirtualRows
          ref={list}
          role="listbox"
          aria-label="Resources"
          aria-activedescendant={rowId(currentRow)}
          tabIndex={0}
          count={matches.length}
          rowHeight={ROW_HEIGHT}
          pinned={[currentRow]}
          onKeyDown={onKeyDown}
        >
          {(row, style) => {
            const { apiVersion, kind, name, namespace } = resources[matches[row]!]!;
            return (
              <div
                key={row}
                id={rowId(row)}
                className="row"
                style={style}
                role="option"
                aria-selected={row === selectedRow}
                aria-posinset={row + 1}
                aria-setsize={matches.length}
                data-current={row === currentRow || undefined}
                title={`${apiVersion} ${kind} ${name}${namespace && ` in ${namespace}`}`}
                onClick={() => show(matches[row])}
              >
                <span className="truncate muted resource-kind">{kind}</span> <span className="truncate">{name}</span>{' '}
                {showsNamespaces && <span className="truncate muted resource-namespace">{namespace}</span>}
              </div>
            );
          }}
        </VirtualRows>
      )}
    </div>
  );
}

/** The indexes of the resources that have every word of the filter. */
function matching(resources: ResourceSummary[], filter: string): number[] {
  const words = filter.toLowerCase().match(/\S+/g) ?? [];
  if (words.length === 0) return [...resources.keys()];
  return [...resources.keys()].filter((index) => {
    const { kind, name, namespace } = resources[index]!;
    return words.every((word) => `${kind}/${name} ${namespace}`.toLowerCase().includes(word));
  });
}
