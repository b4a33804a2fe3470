// The source of docs/errors. The page loads them when someone opens a code.; the explainers take just the codes, as a type.
import { CHART_PAGES } from './charts.ts';
import { FILE_PAGES } from './files.ts';
import { FLUX_PAGES } from './flux.ts';
import { GENERATOR_PAGES } from './generators.ts';
import { PATCH_PAGES } from './patches.ts';
import { REFUSAL_PAGES } from './refusals.ts';
import { TEXT_PAGES } from './text.ts';
import { TRANSFORMER_PAGES } from './transformers.ts';

export const ERROR_PAGES = {
  ...GENERATOR_PAGES,
  ...CHART_PAGES,
  ...FLUX_PAGES,
  ...PATCH_PAGES,
  ...FILE_PAGES,
  ...TEXT_PAGES,
  ...TRANSFORMER_PAGES,
  ...REFUSAL_PAGES,
};
