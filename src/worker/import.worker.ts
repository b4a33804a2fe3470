import { Builds, IMPORT_QUERIES, loadDiffQueries } from '../project/builds/index.ts';
import { serve } from './serve.ts';

serve(new Builds(), IMPORT_QUERIES, loadDiffQueries);
