// Builds ROOT/overlay through the library, as a user's own program would. Usage: node with-library.js ROOT
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { build } from '../dist/lib/index.js';

const root = process.argv[2];
const names = readdirSync(root, { recursive: true }).filter((name) => name.endsWith('.yaml'));
const files = Object.fromEntries(names.map((name) => [name, readFileSync(path.join(root, name), 'utf8')]));
const result = build({ files, dir: 'overlay' });
if (!result.ok) throw new Error(result.error.message);
process.stdout.write(result.yaml);
