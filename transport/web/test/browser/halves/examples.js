import { runHalf } from './half.js';

await runHalf('examples');
