import { useEffect, useMemo, useRef, type CSSProperties } from 'react';
import type { ResourceSummary } from '../../insight/views.ts';
import { VirtualRows, type VirtualRowsHandle } from '../common/VirtualRows.tsx';
import { Lines } from './lines.ts';
import { choose, useOutput } from './store.ts';
import { useLineSelection } from './use-line-selection.ts';
import { YamlLine } from './YamlLine.tsx';

const LINE_HEIGHT = 19;
/** An encoded file can make a line of megabytes. The rest of it is copied, but not drawn. */
const DRAWN_COLUMNS = 2000;

interface OutputLinesProps {
  yaml: string;
  resources: ResourceSummary[];
  selected: number;
  isStale: boolean;
}

/** The YAML, of which only the lines in sight are drawn. A click on a line selects its resource. */
export function OutputLines({ yaml, resources, selected, isStale }: OutputLinesProps) {
  const lines = useMemo(() => new Lines(yaml), [yaml]);
  const view = useRef<VirtualRowsHandle>(null);
  const selection = useLineSelection(view, lines);
  const scrollTo = useOutput((state) => state.scrollTo);
  useEffect(() => scrollTo && view.current?.scrollToRow(scrollTo.line - 1, 'top'), [scrollTo]);

  const digits = Math.max(3, String(lines.count).length);
  const holds = (resource: ResourceSummary | undefined, index: number) =>
    resource !== undefined && resource.firstLine <= index + 1 && index + 1 <= resource.lastLine;

  return (
    <VirtualRows
      ref={view}
      className={isStale ? 'output-lines stale' : 'output-lines'}
      style={{ '--digits': digits } as CSSProperties}
      role="region"
      aria-label={isStale ? 'Stale output' : 'Output YAML'}
      tabIndex={0}
      count={lines.count}
      rowHeight={LINE_HEIGHT}
      minWidth={`${Math.min(lines.longest, DRAWN_COLUMNS + 40) + digits + 7}ch`}
      {...selection}
    >
      {(index, style) => {
        const text = lines.at(index);
        const hidden = text.length - DRAWN_COLUMNS;
        return (
          <div
            key={index}
            className={holds(resources[selected], index) ? 'output-line selected' : 'output-line'}
            style={style}
            data-line={index}
            data-number={index + 1}
            data-more={hidden > 0 ? ` … and ${hidden.toLocaleString('en')} more characters` : undefined}
            onClick={() =>
              choose(
                resources,
                resources.findIndex((resource) => holds(resource, index)),
              )
            }
          >
            <YamlLine text={text.slice(0, DRAWN_COLUMNS)} />
          </div>
        );
      }}
    </VirtualRows>
  );
}
