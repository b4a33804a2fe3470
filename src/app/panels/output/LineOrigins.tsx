import { useState } from 'react';
import { Button } from 'react-aria-components';
import type { WriteSummary } from '../../../analysis/index.ts';
import { counted } from '../../../base/index.ts';
import { IconButton, Prose } from '../../controls/controls.tsx';
import { LayerName } from '../../controls/LayerName.tsx';
import { onDemand } from '../../controls/on-demand.tsx';
import { PlaceLink } from '../../controls/PlaceLink.tsx';
import type { GoodReport } from '../../state/build.ts';
import { useAnswer } from '../../state/use-answer.ts';
import { PatchButton } from '../assist/PatchButton.tsx';
import { OUTPUT_ID } from './OutputLines.tsx';
import { VARIATIONS } from './RandomMark.tsx';
import { selectLine, useOutput } from './store.ts';

const LineButtons = onDemand(async () => (await import('../questions/LineQuestions.tsx')).LineButtons);

const WRITES_AT_ONCE = 30;
const DEEPEST_INDENT = 4;

/** Each write behind the selected line of the output, newest first. */
export function LineOrigins({ report }: { report: GoodReport }) {
  const line = useOutput((state) => state.line);
  if (line === undefined)
    return <p className="empty">Select a line of the output to see where it came from, or to ask about it.</p>;
  return <Writes resultId={report.id} line={line} />;
}

function close(): void {
  selectLine(undefined);
  document.getElementById(OUTPUT_ID)?.focus();
}

function Writes({ resultId, line }: { resultId: number; line: number }) {
  const [limit, setLimit] = useState(WRITES_AT_ONCE);
  const { answer, asked, errorMessage } = useAnswer('origins', resultId, [line, limit]);
  return (
    <section className="pane" aria-label={`Origin of line ${line}`}>
      <div className="line-head">
        <h2>Line {line}</h2>
        <code className="truncate muted">{answer?.path}</code>
        <span className="spacer" />
        {answer && <PatchButton resultId={resultId} line={line} />}
        <IconButton icon="close" label="Close the origin" onPress={close} />
      </div>
      <div className="line-writes">
        <div className="line-questions" role="group" aria-label="Ask about this line">
          <LineButtons resultId={resultId} line={line} />
        </div>
        {!answer && <p className="muted">{errorMessage ?? (asked && 'This line only separates two resources.')}</p>}
        {answer?.varies && <p className="muted">{VARIATIONS[answer.varies]}</p>}
        {answer?.unknownVariables.map((name) => (
          <p key={name}>
            Unknown: <code>{`\${${name}}`}</code>
          </p>
        ))}
        <ol>
          {answer?.writes.map((write, index) => (
            <Write key={index} {...write} />
          ))}
        </ol>
        {answer && answer.more > 0 && (
          <Button className="link" onPress={() => setLimit(limit * 4)}>
            {counted(answer.more, 'more write')}
          </Button>
        )}
      </div>
    </section>
  );
}

function Write({ value, title, layer, place, depth, isOverwritten, note, isInChart }: WriteSummary) {
  return (
    <li data-nested={depth > 0 || undefined} style={{ marginLeft: Math.min(depth, DEEPEST_INDENT) * 12 }}>
      <div>
        <code className={isOverwritten ? 'truncate overwritten' : 'truncate'} title={value}>
          {value}
        </code>
        <span className="truncate muted write-step">
          {isOverwritten && <span className="visually-hidden">overwritten, from </span>}
          <Prose text={title} />
        </span>
        {!isInChart && <LayerName layer={layer} />}
        <PlaceLink place={place} within={layer} />
      </div>
      {note && <p className="muted">{note}</p>}
    </li>
  );
}
