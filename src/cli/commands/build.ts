import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BUILTIN, traceOf, type BuildResult } from '../../engine/index.ts';
import { namespaceOrDefault, type ResourceId } from '../../model/index.ts';
import { Builds } from '../../project/builds/index.ts';
import type { Options } from '../arguments.ts';
import { buildOnDisk, Disk, statsOf } from '../disk.ts';
import { tuneForShortRun } from '../short-run.ts';

const GO_PANIC_STATUS = 2;

/**
 * Only `build` reads the environment: what the other commands print or send must not depend on the user's variables, or
 * hold them.
 */
class DiskWithEnvironment extends Disk {
  environmentVariable(name: string): string | undefined {
    return Object.hasOwn(process.env, name) ? process.env[name] : undefined;
  }
}

export async function run(options: Options): Promise<number> {
  tuneForShortRun();
  const builds = new Builds();
  if (options.helm) await builds.loadHelm();
  if (options.flux) await builds.loadFlux();
  const tree = new DiskWithEnvironment(options);
  const fetched = options.fetches && (await (await import('../fetch/one-build.ts')).fetchOnDisk(options, tree));
  const result = buildOnDisk(builds, options, fetched || { tree });
  for (const warning of result.warnings) console.error(warning);
  if (!result.ok) {
    console.error(`Error: ${result.error.message}`);
    return traceOf(result).failure?.cause.code === 'crash' ? GO_PANIC_STATUS : 1;
  }
  const { output } = options;
  if (!output) process.stdout.write(result.yaml);
  else if (statsOf(output)?.isDirectory()) writeEachResource(result, output);
  else write(output, result.yaml);
  return 0;
}

/** Names the files as kustomize does: with the namespace first, if there are several namespaces. */
function writeEachResource(result: BuildResult, folder: string): void {
  const { output } = traceOf(result);
  const namespaceOf = (id: ResourceId) => (BUILTIN.isClusterScoped(id) ? '' : namespaceOrDefault(id));
  const hasSeveral = new Set(output.map(({ resource }) => namespaceOf(resource.id)).filter(Boolean)).size > 1;
  for (const { resource, printed } of output) {
    const { id } = resource;
    const parts = [hasSeveral && namespaceOf(id), id.group, id.version, id.kind, id.name];
    const name = `${parts.filter(Boolean).join('_').toLowerCase()}.yaml`;
    if (name.includes('/')) throw new Error(`${name} cannot be the name of a file in ${folder}.`);
    write(join(folder, name), printed.text);
  }
}

/** A failure gets the message that Go would give. */
function write(path: string, text: string): void {
  try {
    writeFileSync(path, text);
  } catch (error) {
    throw new Error((error as Error).message.replace(/^E[A-Z]+: (.*?), (\w+) '(.*)'$/s, '$2 $3: $1'), { cause: error });
  }
}
