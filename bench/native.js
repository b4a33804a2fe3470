import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { flagsFor } from '../scripts/real-kustomize.js';
import { median, timed } from './figures.js';
import { WORKLOADS } from './workloads.js';

/** A build that takes longer than this is run once. */
const REPEATED_BELOW_MS = 5000;

/** The real kustomize, and the trees on disk that it builds. */
export class Native {
  #binary;
  #folder = mkdtempSync(path.join(tmpdir(), 'bench-'));
  #workloads = new Map();
  #results = new Map();

  constructor(binary) {
    this.#binary = binary;
  }

  /** By a name such as "apps 200". */
  workload(name) {
    if (!this.#workloads.has(name)) {
      const [kind, size] = name.split(' ');
      const files = WORKLOADS[kind](Number(size));
      this.#workloads.set(name, { files, dir: path.join(this.write({ files }), 'overlay') });
    }
    return this.#workloads.get(name);
  }

  /** The output and the median time of a workload. */
  measure(name) {
    if (!this.#results.has(name)) {
      const { dir } = this.workload(name);
      const first = this.build(dir);
      const runs = first.time < REPEATED_BELOW_MS ? [first, this.build(dir), this.build(dir)] : [first];
      this.#results.set(name, { yaml: first.yaml, time: median(runs.map(({ time }) => time)) });
    }
    return this.#results.get(name);
  }

  build(dir, loadRestrictor, helmBinary) {
    const flags = flagsFor(loadRestrictor, helmBinary);
    const options = { encoding: 'utf8', maxBuffer: Infinity };
    const { result, time } = timed(() => spawnSync(this.#binary, ['build', dir, ...flags], options));
    return { yaml: result.status === 0 ? result.stdout : undefined, time };
  }

  write({ files, folders = [] }) {
    const root = mkdtempSync(path.join(this.#folder, 'tree-'));
    for (const folder of [...folders, ...Object.keys(files).map((file) => path.dirname(file))]) {
      mkdirSync(path.join(root, folder), { recursive: true });
    }
    for (const [file, content] of Object.entries(files)) writeFileSync(path.join(root, file), content);
    return root;
  }

  close() {
    rmSync(this.#folder, { recursive: true });
  }
}
