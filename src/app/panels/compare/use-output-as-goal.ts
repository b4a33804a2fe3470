import { useBuild } from '../../state/build.ts';
import { currentProject } from '../../state/workspace.ts';

/** Returns a function that makes the current output the expected one, or undefined while there is no output. */
export function useOutputAsGoal(): (() => void) | undefined {
  const output = useBuild(({ report }) => (report?.ok ? report.output : undefined));
  return output?.lineCount ? () => currentProject().changeSettings({ expectedOutput: output.toString() }) : undefined;
}
