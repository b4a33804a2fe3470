// Runs a real kustomize, standalone or inside kubectl, and takes out of its words what changes from run to run.
import { spawnSync } from 'node:child_process';
import path from 'node:path';

/** Asks a binary which release of kustomize it holds. */
export function findRelease(binary) {
  const inKubectl = path.basename(binary).startsWith('kubectl');
  const { stdout, error } = spawnSync(binary, inKubectl ? ['version', '--client'] : ['version'], { encoding: 'utf8' });
  if (error)
    throw new Error(`Cannot run ${binary} (${error.code}). Put kustomize on the PATH, or pass --kustomize FILE.`);
  const version = (inKubectl ? /Kustomize Version: v(\d+\.\d+\.\d+)/ : /v(\d+\.\d+\.\d+)/).exec(stdout)?.[1];
  if (!version) throw new Error(`${binary} does not say which release of kustomize it is. It printed: ${stdout}`);
  return { binary, version, command: inKubectl ? 'kustomize' : 'build' };
}

/** Asks a binary which version of Helm it is. */
export function findHelm(binary) {
  const { stdout } = spawnSync(binary, ['version', '--short'], { encoding: 'utf8' });
  const version = /\d+\.\d+\.\d+/.exec(stdout ?? '')?.[0];
  if (!version) throw new Error(`${binary} does not say which version of Helm it is.`);
  return version;
}

export function flagsFor(loadRestrictor, helmBinary) {
  return [
    ...(loadRestrictor === 'none' ? ['--load-restrictor', 'LoadRestrictionsNone'] : []),
    ...(helmBinary ? ['--enable-helm', '--helm-command', helmBinary] : []),
  ];
}

/** The result of one build, in the shape that a case stores. */
export function runBuild({ binary, command, helmBinary }, root, { dir, loadRestrictor }) {
  const flags = flagsFor(loadRestrictor, helmBinary);
  const run = spawnSync(binary, [command, dir, ...flags], {
    cwd: root,
    encoding: 'utf8',
    maxBuffer: Infinity,
    timeout: 60_000,
  });
  if (run.error) throw new Error(`${binary} did not finish: ${run.error.message}`);
  const log = run.stderr
    .replaceAll(`${root}/`, '/')
    .replaceAll(root, '/')
    .replaceAll(helmBinary ?? 'helm', 'helm')
    .replace(/[^\s'=]*\/kustomize-helm-\d+/g, '/tmp/kustomize-helm')
    .replace(/^\d{4}\/\d\d\/\d\d [\d:]{8} /gm, '')
    .replace(/^[IWE]\d{4} .*?\.go:\d+\] /gm, '')
    .replace(/0x[\da-f]{6,}/g, '0x0');
  if (run.status === 0) return { yaml: run.stdout, warnings: linesOf(log) };

  const crash = /^(?:panic|fatal error): .*/m.exec(log);
  if (crash) return { error: crash[0], crash: true };
  // A fatal log line has no "Error: " before it, and is the last line.
  const failure = /^[Ee]rror: ([^]*)/m.exec(log) ?? /(.*)\n?$/.exec(log);
  return { error: failure[1].trim(), warnings: linesOf(log.slice(0, failure.index)) };
}

function linesOf(text) {
  return text.split('\n').filter(Boolean);
}
