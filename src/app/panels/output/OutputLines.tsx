import {
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  type CSSProperties,
  type KeyboardEvent,
  type RefObject,
  type SyntheticEvent,
} from 'react';
import type { OutputText } from '../../../worker/index.ts';
import { useLayerColor } from '../../controls/layer-color.ts';
import { onDemand } from '../../controls/on-demand.tsx';
import { rowAfterKey, VirtualRows, type VirtualRowsHandle } from '../../controls/VirtualRows.tsx';
import { buildClient, useBuild, type GoodReport } from '../../state/build.ts';
import { useInputEffect } from '../../state/input-effect.ts';
import { useAnswer } from '../../state/use-answer.ts';
import { useWorkspace } from '../../state/workspace.ts';
import { followLine } from './follow.ts';
import { RandomMark } from './RandomMark.tsx';
import { choose, selectLine, useDetails, useOutput, useSelectedResource } from './store.ts';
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
  isStale: boolean;
}

/** The YAML. Only the visible lines are drawn. */
export function OutputLines({ report: { id, output, resources }, isStale }: OutputLinesProps) {
  const count = output.lineCount;
  const selected = useSelectedResource();
  const view = useRef<VirtualRowsHandle>(null);
  const { pinned, onKeyDown: onSelectionKey } = useLineSelection(view, output);
  const scrollTo = useOutput((state) => state.scrollTo);
  useEffect(() => scrollTo && view.current?.scrollToRow(scrollTo.line - 1, 'top'), [scrollTo]);

  const current = useOutput(({ line }) => (isStale ? undefined : line));
  const reveal = useEffectEvent(() => {
    if (current === undefined) return;
    view.current?.scrollToRow(current - 1, 'nearest');
    choose(resources, output.resourceAt(current));
  });
  const selections = useOutput((state) => state.selections);
  // Unfolding the details may cover the line, so we scroll to it again once they have their height.
  const detailsSize = useDetails((state) => state.size);
  useEffect(() => {
    reveal();
    const frame = requestAnimationFrame(() => reveal());
    return () => cancelAnimationFrame(frame);
  }, [selections, detailsSize]);

  useKeptPlace(view, output);
  const lit = useHighlightedLines((line) => view.current?.scrollToRow(line - 1, 'center'));
  const { layerAt, chartLineAt, onRangeChange } = useGutter(id, isStale);
  const refusals = useRefusedLines(id);
  const colorOf = useLayerColor();
  const digits = Math.max(3, String(count).length);
  const { firstLine = 0, lastLine = 0 } = resources[selected] ?? {};

  const [menu, setMenu] = useState<{ line: number; anchor: Element }>();

  function openMenu(event: SyntheticEvent, line: number | undefined) {
    const anchor = view.current?.element?.querySelector(`[data-number="${line}"]`);
    if (line === undefined || !anchor || isStale || output.lineAt(line) === '---') return;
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
        onWheel={noteOwnPlace}
        onPointerDown={noteOwnPlace}
        {...{ pinned, onKeyDown, onRangeChange }}
      >
        {(index, style) => {
          const [number, text] = [index + 1, output.lineAt(index + 1)];
          const hidden = text.length - DRAWN_COLUMNS;
          const layer = layerAt(number);
          const refusal = refusals.get(number);
          const { chart, varies } = chartLineAt(number) ?? {};
          return (
            <div
              key={index}
              className={firstLine <= number && number <= lastLine ? 'output-line selected' : 'output-line'}
              style={style}
              aria-current={number === current || undefined}
              data-lit={(!isStale && lit.has(number)) || undefined}
              data-refused={refusal?.severity}
              title={refusal && `A cluster would refuse this: ${refusal.title.replaceAll('`', '')}`}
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
                title={layer && (chart ? `Printed by the chart ${chart}, in ${layer}` : `Last written in ${layer}`)}
                data-name={varies || layer === layerAt(number - 1) ? undefined : layer?.split('/').at(-1)}
              >
                <RandomMark varies={varies} />
              </span>
              <YamlLine text={text.slice(0, DRAWN_COLUMNS)} />
            </div>
          );
        }}
      </VirtualRows>
      {menu && <LineMenu resultId={id} {...menu} onClose={() => setMenu(undefined)} />}
      <output className="visually-hidden">
        {current && `Line ${current}: ${output.lineAt(current).slice(0, 200)}`}
      </output>
    </>
  );
}

function noteOwnPlace(): void {
  useOutput.setState({ hasOwnPlace: true });
}

/** When an edit moves lines, the selected one stays where it is on the screen. If it is out of view, the top one does. */
function useKeptPlace(view: RefObject<VirtualRowsHandle | null>, output: OutputText): void {
  const line = useOutput((state) => state.line);
  const drawn = useRef({ output, line });
  useLayoutEffect(() => {
    const before = drawn.current;
    drawn.current = { output, line };
    if (before.output === output) return;
    view.current?.keepInPlace(
      before.line && before.line - 1,
      (row) => followLine(before.output, output, row + 1).at - 1,
    );
  }, [view, output, line]);
}

/**
 * The output lines that the editor's line produced. Calls `show` with one of them, unless one of them is already
 * selected. An edit does not take the reader away from a place that they chose.
 */
function useHighlightedLines(show: (line: number) => void): Set<number> {
  const inputEffect = useInputEffect((state) => state.inputEffect);
  const lit = useMemo(() => new Set(inputEffect?.lines), [inputEffect]);
  const showNearest = useEffectEvent((nearest: number) => {
    const { line = 0, hasOwnPlace } = useOutput.getState();
    if (lit.has(line) || (hasOwnPlace && useInputEffect.getState().isAfterEdit)) return;
    useOutput.setState({ hasOwnPlace: false });
    show(nearest);
  });
  const nearest = inputEffect?.nearest;
  useEffect(() => {
    if (nearest) showNearest(nearest);
  }, [nearest]);
  return lit;
}

/** By line. A warning wins over a note. There are none for an earlier output, whose lines may have moved. */
function useRefusedLines(resultId: number) {
  const explained = useBuild((state) => state.explained);
  return useMemo(() => {
    const current = explained?.workspace === buildClient.workspaceOf(resultId) ? explained?.explanations : undefined;
    return new Map(
      current?.flatMap((each) => each.refused?.map(({ line }) => [line, each] as const) ?? []).toReversed(),
    );
  }, [explained, resultId]);
}

function useGutter(resultId: number, isStale: boolean) {
  const [firstPage, setFirstPage] = useState(0);
  const [endPage, setEndPage] = useState(1);
  const [first, count] = [firstPage * GUTTER_PAGE + 1, (endPage - firstPage) * GUTTER_PAGE];
  const { answer, asked } = useAnswer('layers', resultId, isStale ? undefined : [first, count]);
  const hasMarks = useWorkspace(({ workspace }) => (workspace.helm ?? workspace.flux) !== undefined);
  const ofCharts = useAnswer('chartLines', resultId, isStale || !hasMarks ? undefined : [first, count]);
  return {
    chartLineAt: (line: number) =>
      hasMarks ? ofCharts.asked && ofCharts.answer?.[line - ofCharts.asked[0]] : undefined,
    layerAt: (line: number) => asked && answer?.[line - asked[0]],
    onRangeChange: (firstRow: number, endRow: number) => {
      setFirstPage(Math.floor(firstRow / GUTTER_PAGE));
      setEndPage(Math.ceil(endRow / GUTTER_PAGE));
    },
  };
}
