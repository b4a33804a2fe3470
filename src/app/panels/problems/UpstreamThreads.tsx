import { describeStatus, nameOfThread, type UpstreamThread } from '../../../analysis/index.ts';
import { Prose } from '../../controls/controls.tsx';

export function UpstreamThreads({ threads }: { threads: UpstreamThread[] }) {
  return (
    <ul className="upstream" aria-label="Upstream">
      {threads.map((thread) => (
        <li key={thread.url}>
          <strong>Upstream: {describeStatus(thread)}.</strong> <Prose text={thread.summary} /> See{' '}
          <a className="link" href={thread.url} target="_blank" rel="noreferrer">
            {nameOfThread(thread.url)}
          </a>{' '}
          <span className="muted">(read on {thread.readOn}).</span>
        </li>
      ))}
    </ul>
  );
}
