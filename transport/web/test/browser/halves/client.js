import { runHalf } from './half.js';

await runHalf('client');
