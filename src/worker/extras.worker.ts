import { SLOW_QUERIES } from './slow-queries.ts';
import { serve } from './serve.ts';

serve(SLOW_QUERIES);
