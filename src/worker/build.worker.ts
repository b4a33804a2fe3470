import { QUICK_QUERIES } from './quick-queries.ts';
import { serve } from './serve.ts';

serve(QUICK_QUERIES);
