import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { build, explain } from '../../src/index.ts';
import { Builds, type Query } from '../../src/project/builds/builds.ts';
import { QUICK_QUERIES } from '../../src/project/builds/quick-queries.ts';
import { SLOW_QUERIES } from '../../src/project/builds/slow-queries.ts';
import { BuildClient } from '../../src/worker/client.ts';
import type { WorkerPort } from '../../src/worker/connection.ts';
import type { WorkerRequest } from '../../src/worker/protocol.ts';
import { createResponder } from '../../src/worker/serve.ts';

/** Stands in for a Worker. It runs the Worker's real code on cloned messages, but only when told to. */
class ManualWorker extends EventTarget {
  readonly inbox: WorkerRequest[] = [];
  readonly replies: unknown[] = [];
  terminated = false;
  readonly #respond = createResponder(ECHOES, new Builds({ reusesSteps: true }));

  postMessage(request: WorkerRequest) {
    this.inbox.push(structuredClone(request));
  }

  terminate() {
    this.terminated = true;
  }

  async answer() {
    await settle();
    for (const request of this.inbox.splice(0)) {
      const data = structuredClone(this.#respond(request));
      this.replies.push(data);
      this.dispatchEvent(new MessageEvent('message', { data }));
    }
    await settle();
  }
}

/** Queries that tell which workspace they were asked about. */
const ECHOES: Record<string, Query> = {
  view: (about) => {
    const { workspace } = about;
    if (workspace.dir === 'throw') throw new TypeError('oops');
    return workspace.dir === 'real' ? QUICK_QUERIES.view(about) : { workspace };
  },
  steps: ({ workspace }) => workspace.files,
  role: ({ workspace }) => workspace.files,
  history: ({ workspace }, index: number) => [workspace.files, index],
  explain: (about) =>
    about.workspace.dir === 'app' ? SLOW_QUERIES.explain(about) : [{ ...about.workspace.files, fixes: [] }],
};

const settle = () => vi.advanceTimersByTimeAsync(0);
const holding = (text: string) => ({ files: { a: text }, dir: '.' });

let quick: ManualWorker[];
let slow: ManualWorker[];
let client: BuildClient;

beforeEach(() => {
  vi.useFakeTimers();
  [quick, slow] = [[], []];
  const starter = (started: ManualWorker[]) => () =>
    started[started.push(new ManualWorker()) - 1] as unknown as WorkerPort;
  client = new BuildClient({ startQuick: starter(quick), startSlow: starter(slow) });
});

afterEach(() => vi.useRealTimers());

async function built(workspace, trigger?) {
  const report = client.build(workspace, trigger);
  await settle();
  await quick.at(-1)!.answer();
  return (await report)!;
}

test('only changed files are sent, and the Worker ends up with the whole workspace', async () => {
  const bytes = new Uint8Array([1, 2]);
  await built({ files: { kept: bytes, edited: 'old', constructor: 'gone' }, dir: '.' });
  const next = { files: { kept: bytes, edited: 'new', ['__proto__']: 'added' }, dir: 'x', release: '5.0.4' };
  const report = client.build(next);
  await settle();
  expect(quick[0].inbox[0].changes.written.map(([path]) => path)).toEqual(['edited', '__proto__']);
  await quick[0].answer();
  expect(await report).toEqual({ id: 2, workspace: next, resources: [] });
});

test('edits made during a build are skipped except the newest, and the old result is not given', async () => {
  const first = client.build(holding('1'));
  await settle();
  const [second, third] = [client.build(holding('2')), client.build(holding('3'))];
  await quick[0].answer();
  expect(quick[0].inbox.map(({ changes }) => changes.written)).toEqual([[['a', '3']]]);
  await quick[0].answer();
  expect(await Promise.all([first, second, third])).toEqual([
    undefined,
    undefined,
    { id: 3, workspace: holding('3'), resources: [] },
  ]);
});

test('a Worker that hangs is replaced after 30 s, and the new one gets every file', async () => {
  await built({ files: { a: '1', b: 'same' }, dir: '.' });
  const hung = client.build({ files: { a: '2', b: 'same' }, dir: '.' });
  await vi.advanceTimersByTimeAsync(29_999);
  expect(quick[0].terminated).toBe(false);
  await vi.advanceTimersByTimeAsync(1);
  expect(await hung).toMatchObject({ stopped: true, error: { message: expect.stringContaining('limit of 30 s') } });
  expect(quick[0].terminated).toBe(true);
  const workspace = { files: { a: '3', b: 'same' }, dir: '.' };
  expect(await built(workspace)).toMatchObject({ workspace });
});

test('an idle Worker is never timed out', async () => {
  await built(holding('1'));
  await vi.advanceTimersByTimeAsync(100_000);
  expect(quick[0].terminated).toBe(false);
});

test('a Worker that dies is replaced, and the new one answers for earlier results', async () => {
  const { id } = await built(holding('1'));
  const doomed = client.build(holding('2'));
  await settle();
  quick[0].dispatchEvent(Object.assign(new Event('error'), { message: 'out of memory' }));
  expect(await doomed).toMatchObject({ stopped: true, error: { message: expect.stringContaining('out of memory') } });
  const history = client.ask('history', id, 7);
  await quick[1].answer();
  expect(await history).toEqual([{ a: '1' }, 7]);
});

test('a bug in the Worker is reported as ours, and the next build works', async () => {
  const report = await built({ files: {}, dir: 'throw' });
  expect(report).toMatchObject({
    stopped: true,
    error: { message: expect.stringMatching(/bug in the playground.*oops/) },
  });
  expect(await built(holding('1'))).toMatchObject({ workspace: holding('1') });
});

test('the last few results can be asked about, and older ones are forgotten', async () => {
  for (const text of '1234') await built(holding(text));
  const answers = Promise.all([client.ask('history', 1, 0), client.ask('history', 2, 0)]);
  await quick[0].answer();
  expect(await answers).toEqual([undefined, [{ a: '2' }, 0]]);
});

test('the second Worker starts on demand, and an edit kills it only while it is busy', async () => {
  const first = await built(holding('1'));
  expect(slow).toEqual([]);
  const cancelled = client.explain(first.id);
  const second = await built(holding('2'));
  expect(await cancelled).toBeUndefined();
  expect(await client.explain(first.id)).toBeUndefined();

  const explanation = client.explain(second.id);
  await slow[1].answer();
  expect(await explanation).toEqual([{ a: '2', fixes: [] }]);
  await built(holding('3'));
  expect([...quick, ...slow].map(({ terminated }) => terminated)).toEqual([false, true, false]);
});

test('a fix comes back as a whole workspace, though only its changes are sent', async () => {
  const bytes = new Uint8Array([0, 255]);
  const workspace = { dir: 'app', files: { 'app/kustomization.yaml': 'commonLabels: {a: b}\n', 'logo.png': bytes } };
  const explanations = client.explain((await built(workspace)).id);
  await settle();
  await slow[0].answer();
  const [{ fixes }] = (await explanations)!;
  expect(fixes.map((fix) => fix.workspace)).toEqual(
    explain(workspace, build(workspace))[0].fixes.map((fix) => fix.workspace),
  );
  expect(fixes[0].workspace.files['logo.png']).toBe(bytes);
});

const TYPED = { isTyped: true };

function withResources(values: Record<string, string>) {
  const files = Object.entries(values).map(([name, value]) => [
    `real/${name}.yaml`,
    `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}}\ndata: {value: ${value}}\n`,
  ]);
  const kustomization = `resources: [${Object.keys(values)
    .map((name) => `${name}.yaml`)
    .join()}]\n`;
  return { dir: 'real', files: { ...Object.fromEntries(files), 'real/kustomization.yaml': kustomization } };
}

function expectOutputOf(workspace, { output }) {
  const { yaml } = build(workspace) as { yaml: string };
  expect(output.toString()).toBe(yaml);
  const lines = yaml.split('\n').slice(0, -1);
  expect(Array.from({ length: output.lineCount }, (_, index) => output.lineAt(index + 1))).toEqual(lines);
  expect(output.longestLine).toBe(Math.max(0, ...lines.map(({ length }) => length)));
}

test('only changed resources come back, and the page ends up with the whole output', async () => {
  await built(withResources({ a: 'x', b: 'x', c: 'x' }));
  const edited = withResources({ b: '"é😀 is the longest line\\n\\n---\\n"', c: 'x' });
  expectOutputOf(edited, await built(edited));
  expect(quick[0].replies[1]).toMatchObject({ answer: { output: [{ identity: { name: 'b' } }, 2] } });
  expectOutputOf(withResources({}), await built(withResources({})));
});

test('the output stays whole after a result that was overtaken, a failure, and a new Worker', async () => {
  await built(withResources({ b: 'x', c: 'x' }));
  void client.build(withResources({ a: 'x', b: 'x', c: 'y' }));
  await settle();
  const [workspace, next] = [withResources({ a: 'x', c: 'y' }), withResources({ c: 'y' })];
  const report = client.build(workspace);
  await quick[0].answer();
  await quick[0].answer();
  expectOutputOf(workspace, await report);
  expect(await built(withResources({ a: '[', c: 'y' }))).toMatchObject({ ok: false });
  expectOutputOf(next, await built(next));
  quick[0].dispatchEvent(new Event('error'));
  expectOutputOf(workspace, await built(workspace));
});

test('each key is built at once, and queries that need a whole build wait for a pause in typing', async () => {
  const asked = [];
  for (const text of '123') {
    const { id } = await built(holding(text), TYPED);
    asked.push(client.ask('steps', id, undefined), client.explain(id));
    void client.ask('history', id, 0);
    await vi.advanceTimersByTimeAsync(299);
    expect(quick[0].inbox.map(({ name }) => name)).toEqual(['history']);
  }
  expect(slow).toEqual([]);
  await vi.advanceTimersByTimeAsync(1);
  await quick[0].answer();
  await slow[0].answer();
  expect(await Promise.all(asked)).toEqual([...Array(4), { a: '3' }, [{ a: '3', fixes: [] }]]);
});

test('queries do not wait once the user has left the editor', async () => {
  void client.explain((await built(holding('1'), TYPED)).id);
  client.noteEndOfTyping();
  await settle();
  expect(slow[0].inbox).toHaveLength(1);
});

test('typing does not stop the second Worker while it only works for completion', async () => {
  await built(holding('1'), TYPED);
  const role = client.askWhileTyping('role', 'a');
  await settle();
  await built(holding('2'), TYPED);
  await slow[0].answer();
  expect(await role).toEqual({ a: '1' });
  expect(slow.map(({ terminated }) => terminated)).toEqual([false]);
});

test('a disposed client drops its work, and can build again', async () => {
  const dropped = client.build(holding('1'));
  await settle();
  client.dispose();
  expect(await dropped).toBeUndefined();
  expect(await built(holding('2'))).toMatchObject({ workspace: holding('2') });
});
