import {
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  useState,
  type CSSProperties,
  type KeyboardEvent,
  type SyntheticEvent,
} from 'react';
import { lineAt, lineCount } from '../../../base/index.ts';
import { useLayerColor } from '../../controls/layer-color.ts';
import { onDemand } from '../../controls/on-demand.tsx';
import { rowAfterKey, VirtualRows, type VirtualRowsHandle } from '../../controls/VirtualRows.tsx';
import type { GoodReport } from '../../state/build.ts';
import { useInputEffect } from '../../state/input-effect.ts';
import { useAnswer } from '../../state/use-answer.ts';
import { choose, selectLine, useDetails, useOutput } from './store.ts';
import { useLineSelection } from './use-line-selection.ts';
import { YamlLine } from './YamlLine.tsx';

const LineMenu = onDemand(async () => (await import('../questions/LineQuestions.tsx')).LineMenu);

export const OUTPUT_ID = 'output-yaml';

const LINE_HEIGHT = 19;
/** An encoded file can make a line of megabytes. The rest of it is copied, but not drawn. */
const DRAWN_COLUMNS = 2000;
/** The gutter is requested in pages of this many lines, so that scrolling a little needs no new request. */
const GUTTER_PAGE = 100;

interface OutputLinesProps {
  report: GoodReport;
  selected: number;
  isStale: boolean;
}

/** The YAML. Only the visible lines are drawn. */
export function OutputLines({ report: { id, output, resources }, selected, isStale }: OutputLinesProps) {
  const count = lineCount(output);
  const view = useRef<VirtualRowsHandle>(null);
  const { pinned, onKeyDown: onSelectionKey } = useLineSelection(view, output);
  const scrollTo = useOutput((state) => state.scrollTo);
  useEffect(() => scrollTo && view.current?.scrollToRow(scrollTo.line - 1, 'top'), [scrollTo]);

  const current = useOutput(({ line }) => (line === undefined || isStale ? undefined : Math.min(line, count)));
  const reveal = useEffectEvent((line: number) => {
    view.current?.scrollToRow(line - 1, 'nearest');
    choose(
      resources,
      resources.findIndex(({ firstLine, lastLine }) => firstLine <= line && line <= lastLine),
    );
  });
  // Unfolding the details may cover the line, so we scroll to it again once they have their height.
  const detailsSize = useDetails((state) => state.size);
  useEffect(() => {
    if (current === undefined) return undefined;
    reveal(current);
    const frame = requestAnimationFrame(() => reveal(current));
    return () => cancelAnimationFrame(frame);
  }, [current, detailsSize]);

  const lit = useHighlightedLines((line) => view.current?.scrollToRow(line - 1, 'center'));
  const { layerAt, onRangeChange } = useGutter(id, isStale);
  const colorOf = useLayerColor();
  const digits = Math.max(3, String(count).length);
  const { firstLine = 0, lastLine = 0 } = resources[selected] ?? {};

  const [menu, setMenu] = useState<{ line: number; anchor: Element }>();

  function openMenu(event: SyntheticEvent, line: number | undefined) {
    const anchor = view.current?.element?.querySelector(`[data-number="${line}"]`);
    if (line === undefined || !anchor || isStale || lineAt(output, line - 1) === '---') return;
    event.preventDefault();
    selectLine(line);
    setMenu({ line, anchor });
  }

  function onKeyDown(event: KeyboardEvent) {
    onSelectionKey(event);
    if (event.key === 'Enter') openMenu(event, current);
    if (event.key === 'Escape') selectLine(undefined);
    if (isStale || event.shiftKey) return;
    const row = rowAfterKey(event, (current ?? firstLine - 1) - 1, count);
    if (row === undefined) return;
    event.preventDefault();
    selectLine(row + 1);
  }

  return (
    <>
      <VirtualRows
        ref={view}
        id={OUTPUT_ID}
        className={isStale ? 'output-lines stale' : 'output-lines'}
        style={{ '--digits': digits } as CSSProperties}
        role="region"
        aria-label={isStale ? 'Stale output' : 'Output YAML'}
        tabIndex={0}
        count={count}
        rowHeight={LINE_HEIGHT}
        minWidth={`${Math.min(output.longestLine, DRAWN_COLUMNS + 40) + digits + 18}ch`}
        {...{ pinned, onKeyDown, onRangeChange }}
      >
        {(index, style) => {
          const [number, text] = [index + 1, lineAt(output, index)];
          const hidden = text.length - DRAWN_COLUMNS;
          const layer = layerAt(number);
          return (
            <div
              key={index}
              className={firstLine <= number && number <= lastLine ? 'output-line selected' : 'output-line'}
              style={style}
              aria-current={number === current || undefined}
              data-lit={(!isStale && lit.has(number)) || undefined}
              data-line={index}
              data-number={number}
              data-more={hidden > 0 ? ` … and ${hidden.toLocaleString('en')} more characters` : undefined}
              // A drag that selects text also ends in a click event.
              onClick={() => getSelection()?.isCollapsed !== false && selectLine(number)}
              // Selected text keeps the browser's own menu, which can copy it.
              onContextMenu={(event) => getSelection()?.isCollapsed !== false && openMenu(event, number)}
            >
              <span
                className="output-layer"
                style={{ borderColor: layer && colorOf(layer) }}
                title={layer && `Last written in ${layer}`}
                data-name={layer === layerAt(number - 1) ? undefined : layer?.split('/').at(-1)}
              />
              <YamlLine text={text.slice(0, DRAWN_COLUMNS)} />
            </div>
          );
        }}
      </VirtualRows>
      {menu && <LineMenu resultId={id} {...menu} onClose={() => setMenu(undefined)} />}
      <output className="visually-hidden">
        {current && `Line ${current}: ${lineAt(output, current - 1).slice(0, 200)}`}
      </output>
    </>
  );
}

/**
 * The output lines that the editor's line produced. Calls `show` with one of them, unless one of them is already
 * selected.
 */
function useHighlightedLines(show: (line: number) => void): Set<number> {
  const inputEffect = useInputEffect((state) => state.inputEffect);
  const lit = useMemo(() => new Set(inputEffect?.lines), [inputEffect]);
  const showNearest = useEffectEvent((line: number) => lit.has(useOutput.getState().line ?? 0) || show(line));
  const nearest = inputEffect?.nearest;
  useEffect(() => {
    if (nearest) showNearest(nearest);
  }, [nearest]);
  return lit;
}

function useGutter(resultId: number, isStale: boolean) {
  const [firstPage, setFirstPage] = useState(0);
  const [endPage, setEndPage] = useState(1);
  const [first, count] = [firstPage * GUTTER_PAGE + 1, (endPage - firstPage) * GUTTER_PAGE];
  const { answer, asked } = useAnswer('layers', resultId, isStale ? undefined : [first, count]);
  return {
    layerAt: (line: number) => asked && answer?.[line - asked[0]],
    onRangeChange: (firstRow: number, endRow: number) => {
      setFirstPage(Math.floor(firstRow / GUTTER_PAGE));
      setEndPage(Math.ceil(endRow / GUTTER_PAGE));
    },
  };
}
