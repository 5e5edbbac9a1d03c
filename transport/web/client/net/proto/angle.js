// Angles travel as 16 bits. What is not a number packs as 0.

const YAW_UNITS = 65536 / (2 * Math.PI); // per radian
const PITCH_UNITS = 10000; // per radian

/** @param {number} yaw */
export function packYaw(yaw) {
  return Math.round(yaw * YAW_UNITS) & 0xffff;
}

/** @param {number} pitch */
export function packPitch(pitch) {
  const units = Math.max(-32768, Math.min(pitch * PITCH_UNITS, 32767));
  return Math.round(units) | 0;
}

/** @param {number} units */
export function unpackYaw(units) {
  return units / YAW_UNITS;
}

/** @param {number} units */
export function unpackPitch(units) {
  return units / PITCH_UNITS;
}
