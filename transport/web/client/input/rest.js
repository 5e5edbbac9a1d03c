// Finds the axes of a gamepad that rest off centre, as those of a pedal, a throttle or a worn stick
// do, so that they move nothing. Loaded on demand.

/** An axis that is this near to a place is at that place. */
const NEAR = 0.1;
/** No hand holds a pad within this of one position, for STILL_MS. */
const TREMOR = 0.02;
const STILL_MS = 5000;
/** A stick that is let go stays this near the centre for CENTRED_MS. A pedal only passes through. */
const CENTRE = 0.3;
const CENTRED_MS = 150;
/** The first two axes run. A player may well hold those against the rim for a long time. */
const FIRST_LOOK_AXIS = 2;

export class RestingAxes {
  /** Where each axis rests, or 0 for one that returns to the centre. */
  #rests;
  /** How long each has been near the centre. */
  #centredMs;
  /** The axes as they were when one last moved. */
  #before;
  #stillMs = 0;

  /** @param {readonly number[]} axes As the pad was first seen, which is taken for its rest. */
  constructor(axes) {
    this.#rests = axes.map(offCentre);
    this.#centredMs = axes.map(() => 0);
    this.#before = [...axes];
  }

  /**
   * Returns the axes, with 0 for each that is at rest.
   * @param {readonly number[]} axes
   * @param {number} elapsed Since the last reading.
   */
  filter(axes, elapsed) {
    const moved = axes.some((value, i) => Math.abs(value - this.#before[i]) > TREMOR);
    if (moved) this.#before = [...axes];
    this.#stillMs = moved ? 0 : this.#stillMs + elapsed;

    return axes.map((value, i) => {
      if (this.#stillMs > STILL_MS && i >= FIRST_LOOK_AXIS) this.#rests[i] = offCentre(value);
      const rests = this.#rests[i] !== 0 && Math.abs(value - this.#rests[i]) < NEAR;
      const isCentred = !rests && Math.abs(value) < CENTRE;
      this.#centredMs[i] = isCentred ? this.#centredMs[i] + elapsed : 0;
      if (this.#centredMs[i] > CENTRED_MS) this.#rests[i] = 0;
      return rests ? 0 : value;
    });
  }
}

/** @param {number} value */
function offCentre(value) {
  return Math.abs(value) > NEAR ? value : 0;
}
