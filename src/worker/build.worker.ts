import { loadInspectionQueries, QUICK_QUERIES } from '../project/builds/index.ts';
import { serve } from './serve.ts';

serve(QUICK_QUERIES, loadInspectionQueries);
