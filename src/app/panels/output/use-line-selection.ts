import { useEffect, useState, type KeyboardEvent, type RefObject } from 'react';
import { flushSync } from 'react-dom';
import type { OutputText } from '../../../worker/index.ts';
import type { VirtualRowsHandle } from '../../controls/VirtualRows.tsx';

/**
 * Lets text be selected and copied across lines that are not drawn. The lines at both ends of the selection stay in
 * the document, and what is copied is cut from the text itself. Each line must carry `data-line`.
 */
export function useLineSelection(view: RefObject<VirtualRowsHandle | null>, text: OutputText) {
  const [from, setFrom] = useState(-1);
  const [to, setTo] = useState(-1);

  useEffect(() => {
    function pinEnds() {
      const ends = selectedEnds(view.current?.element);
      setFrom(ends?.[0].line ?? -1);
      setTo(ends?.[1].line ?? -1);
    }
    function copy(event: ClipboardEvent) {
      const ends = selectedEnds(view.current?.element);
      if (!ends) return;
      event.clipboardData?.setData('text/plain', textBetween(text, ...ends));
      event.preventDefault();
    }
    document.addEventListener('selectionchange', pinEnds);
    document.addEventListener('copy', copy);
    return () => {
      document.removeEventListener('selectionchange', pinEnds);
      document.removeEventListener('copy', copy);
    };
  }, [view, text]);

  function onKeyDown(event: KeyboardEvent) {
    if (event.key.toLowerCase() !== 'a' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    flushSync(() => {
      setFrom(0);
      setTo(text.lineCount - 1);
    });
    const drawn = event.currentTarget.querySelectorAll('[data-line]');
    const [first, last] = [drawn[0], drawn[drawn.length - 1]];
    if (first && last) getSelection()?.setBaseAndExtent(first, 0, last, last.childNodes.length);
  }

  return { pinned: [from, to], onKeyDown };
}

interface Point {
  line: number;
  column: number;
  isAtEnd: boolean;
}

/** A selection of the whole text includes its last line feed. */
function textBetween(text: OutputText, start: Point, end: Point): string {
  // A very long line is drawn cut short. Selecting to the end of the drawn part selects to the end of the line.
  const columnOf = ({ line, column, isAtEnd }: Point) => (isAtEnd ? text.lineAt(line + 1).length : column);
  const isAll = start.line === 0 && columnOf(start) === 0 && end.line === text.lineCount - 1 && end.isAtEnd;
  if (isAll) return text.toString();
  const lines = Array.from({ length: end.line - start.line }, (_, offset) => text.lineAt(start.line + offset + 1));
  return [...lines, text.lineAt(end.line + 1).slice(0, columnOf(end))].join('\n').slice(columnOf(start));
}

function selectedEnds(view: HTMLElement | null | undefined): [Point, Point] | undefined {
  const selection = getSelection();
  const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
  if (!range || !view?.contains(range.commonAncestorContainer)) return undefined;
  const start = pointAt(range.startContainer, range.startOffset);
  const end = pointAt(range.endContainer, range.endOffset);
  return start && end && [start, end];
}

function pointAt(node: Node, offset: number): Point | undefined {
  const row = (node instanceof Element ? node : node.parentElement)?.closest<HTMLElement>('[data-line]');
  if (!row) return undefined;
  const before = new Range();
  before.setStart(row, 0);
  before.setEnd(node, offset);
  const column = before.toString().length;
  return { line: Number(row.dataset.line), column, isAtEnd: column === row.textContent.length };
}
