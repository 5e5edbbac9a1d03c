// The stock map, which no host sends. A test holds it to level/hall.json.

/** @import {MapData} from './level.js' */

const EAST = 1.5 * Math.PI;

/** @type {MapData} */
// prettier-ignore
export const HALL = {
  sectors: [
    { pts: [[0, 0], [16, 0], [16, 6], [16, 10], [16, 16], [0, 16]], floor: 1, ceil: 5, ft: 1, wt: 0, ct: 3 },
    { pts: [[16, 6], [20, 6], [20, 10], [16, 10]], floor: 1, ceil: 3.5, ft: 1, wt: 0, ct: 3, light: 0.6 },
    { pts: [[20, 0], [36, 0], [36, 6], [30, 6], [26, 6], [20, 6]], floor: 1, ceil: 7, ft: 1, wt: 0, ct: 3 },
    { pts: [[20, 6], [26, 6], [26, 10], [20, 10]], floor: 1, ceil: 7, ft: 1, wt: 0, ct: 3 },
    { pts: [[30, 6], [36, 6], [36, 10], [30, 10]], floor: 1, ceil: 7, ft: 1, wt: 0, ct: 3 },
    { pts: [[20, 10], [26, 10], [30, 10], [36, 10], [36, 16], [32, 16], [28, 16], [20, 16]], floor: 1, ceil: 7, ft: 1, wt: 0, ct: 3 },
    { pts: [[26, 6], [30, 6], [30, 10], [26, 10]], floor: 0, ceil: 7, ft: 2, wt: 0, ct: 3 },
    { pts: [[28, 16], [32, 16], [32, 17], [28, 17]], floor: 1.4, ceil: 7, ft: 3, wt: 0, ct: 3 },
    { pts: [[28, 17], [32, 17], [32, 18], [28, 18]], floor: 1.8, ceil: 7, ft: 3, wt: 0, ct: 3 },
    { pts: [[28, 18], [32, 18], [32, 19], [28, 19]], floor: 2.2, ceil: 7, ft: 3, wt: 0, ct: 3 },
    { pts: [[24, 19], [28, 19], [32, 19], [36, 19], [36, 26], [24, 26]], floor: 2.6, ceil: 7, ft: 1, wt: 0, ct: 3, light: 0.8 },
  ],
  spawns: [[4, 4, EAST], [4, 12, EAST], [8, 8, EAST], [12, 4, EAST], [12, 12, EAST], [2, 8, EAST], [8, 2, EAST], [8, 14, EAST]],
};
