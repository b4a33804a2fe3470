import { Builds, loadCheckQueries, SHARING_QUERIES, SLOW_QUERIES } from '../project/builds/index.ts';
import { serve } from './serve.ts';

serve(new Builds(), { ...SLOW_QUERIES, ...SHARING_QUERIES }, loadCheckQueries);
