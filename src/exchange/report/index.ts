// Pasted reports. It builds them, so the page loads this part only in a Worker. docs/reports.md lists the rules.
export type { ReportBlock } from './post.ts';
export type { PlacedFile } from './layout.ts';
export { readPasted, type PastedText } from './pasted.ts';
export { readReport } from './read-report.ts';
export type { ReportReading } from './reading.ts';
