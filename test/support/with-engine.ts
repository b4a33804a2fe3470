// The functions that a Worker calls with its own engine, each with a new one.
import * as pasted from '../../src/exchange/report/pasted.ts';
import * as report from '../../src/exchange/report/read-report.ts';
import * as copies from '../../src/exchange/secrets/shared-copy.ts';
import * as verdict from '../../src/exchange/verdict/verdict.ts';
import { engineWithHelm } from './charts.ts';

export const readPasted = (text) => pasted.readPasted(text, engineWithHelm());
export const readThread = (text) => report.readThread(text, engineWithHelm());
export const sharedCopy = (workspace, choices?) => copies.sharedCopy(workspace, choices, engineWithHelm());
export const verdictOf = (workspace) => verdict.verdictOf(workspace, engineWithHelm());
export const withoutSecrets = (parts, workspace, choices?) =>
  copies.withoutSecrets(parts, workspace, choices, engineWithHelm());
