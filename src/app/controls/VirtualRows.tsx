import {
  useDeferredValue,
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import type { CSSProperties, HTMLAttributes, KeyboardEvent, ReactNode, Ref } from 'react';

export interface VirtualRowsHandle {
  element: HTMLDivElement | null;
  /** With `center`, a row that is already visible does not move. */
  scrollToRow(index: number, align: 'top' | 'nearest' | 'center'): void;
  /**
   * Call it in a layout effect after the rows have changed. It keeps the row `preferred` where it was on the screen, or
   * the top row if that one was out of view. `indexNow` gives the new index of a row.
   */
  keepInPlace(preferred: number | undefined, indexNow: (index: number) => number): void;
}

interface VirtualRowsProps extends Omit<HTMLAttributes<HTMLDivElement>, 'children'> {
  ref?: Ref<VirtualRowsHandle>;
  count: number;
  rowHeight: number;
  /** Rows that stay in the document when they are scrolled away. Focus and text selection need this. */
  pinned?: number[];
  minWidth?: string;
  /** Called with the range of rows that are drawn. `end` is exclusive. */
  onRangeChange?: (first: number, end: number) => void;
  /** The row must have a key, and must use the style. */
  children: (index: number, style: CSSProperties) => ReactNode;
}

const OVERSCAN = 12;
/**
 * Browsers limit an element's height (Firefox to about 17 million pixels). A taller list is scrolled at a larger scale.
 */
const MAX_HEIGHT = 15_000_000;

/** A scrolling list of rows of equal height. Only the visible rows are drawn. */
export function VirtualRows({
  ref,
  count,
  rowHeight,
  pinned = [],
  minWidth,
  onRangeChange,
  children,
  ...props
}: VirtualRowsProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const [scrollTop, setScrollTop] = useState(0);
  const [viewport, setViewport] = useState(0);
  useLayoutEffect(() => {
    const element = scroller.current!;
    const observer = new ResizeObserver(() => setViewport(element.clientHeight));
    observer.observe(element);
    setViewport(element.clientHeight);
    return () => observer.disconnect();
  }, []);

  const fullHeight = count * rowHeight;
  const height = Math.min(fullHeight, MAX_HEIGHT);
  const scale = fullHeight > height ? (fullHeight - viewport) / (height - viewport) : 1;
  const scrolled = Math.min(scrollTop, Math.max(0, height - viewport));
  const top = scrolled * scale;

  // A list that gets shorter is scrolled up by the browser, so `keepInPlace` cannot read the old position from it.
  const drawnTop = useRef(0);
  useEffect(() => {
    drawnTop.current = top;
  }, [top]);

  useImperativeHandle(ref, () => ({
    element: scroller.current,
    scrollToRow(index, align) {
      const element = scroller.current!;
      const [rowTop, now] = [index * rowHeight, element.scrollTop * scale];
      const nearest = Math.min(rowTop, Math.max(now, rowTop + rowHeight - element.clientHeight));
      const center = nearest === now ? now : rowTop - element.clientHeight / 2;
      element.scrollTop = { top: rowTop, nearest, center }[align] / scale;
      setScrollTop(element.scrollTop);
    },
    keepInPlace(preferred = -1, indexNow) {
      const { current: oldTop } = drawnTop;
      const topRow = Math.floor(oldTop / rowHeight);
      const wasInView = preferred >= topRow && preferred * rowHeight < oldTop + viewport;
      // At the very top, new first rows come into view.
      if (!wasInView && oldTop === 0) return;
      const row = wasInView ? preferred : topRow;
      const moved = (indexNow(row) - row) * rowHeight;
      if (moved === 0) return;
      const element = scroller.current!;
      element.scrollTop = (oldTop + moved) / scale;
      setScrollTop(element.scrollTop);
    },
  }));

  // After a jump every row is new. To keep that render quick, the rows just outside the view are drawn in the next one.
  const overscan = Math.abs(top - useDeferredValue(top)) > viewport ? 0 : OVERSCAN;
  const first = Math.max(0, Math.floor(top / rowHeight) - overscan);
  const end = Math.min(count, Math.ceil((top + viewport) / rowHeight) + overscan);
  const tellSight = useEffectEvent((from: number, to: number) => onRangeChange?.(from, to));
  useEffect(() => tellSight(first, end), [first, end]);
  const inSight = Array.from({ length: Math.max(0, end - first) }, (_, offset) => first + offset);
  const rows = [...new Set([...inSight, ...pinned.filter((index) => index >= 0 && index < count)])];

  return (
    <div
      {...props}
      ref={scroller}
      className={`virtual-rows ${props.className ?? ''}`}
      onScroll={(event) => setScrollTop(event.currentTarget.scrollTop)}
    >
      <div className="virtual-rows-sheet" style={{ height, minWidth }}>
        {rows
          .toSorted((a, b) => a - b)
          .map((index) => children(index, { top: index * rowHeight - top + scrolled, height: rowHeight }))}
      </div>
    </div>
  );
}

/** The row that a navigation key moves to. Undefined for any other key. */
export function rowAfterKey({ key }: KeyboardEvent, current: number, count: number): number | undefined {
  const steps: Record<string, number> = {
    ArrowUp: -1,
    ArrowDown: 1,
    PageUp: -10,
    PageDown: 10,
    Home: -count,
    End: count,
  };
  const step = steps[key];
  return step === undefined ? undefined : Math.max(0, Math.min(count - 1, current + step));
}
