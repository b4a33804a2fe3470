import { Builds, loadInspectionQueries, QUICK_QUERIES } from '../project/builds/index.ts';
import { serve } from './serve.ts';

serve(new Builds({ reusesSteps: true }), QUICK_QUERIES, loadInspectionQueries);
