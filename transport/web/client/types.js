// The types that the client's modules share. They are private, and no page loads this file.

/** @import {Point} from './api.js' */

// The wire, as in Go's package proto.

/** @typedef {{x: number, y: number, z: number}} Vec */
/** @typedef {Vec & {vy: number, yaw: number, pitch: number, ground: boolean}} Body */
/** @typedef {Body & {id: number, ack: number}} Player */
/** @typedef {{tick: number, players: Player[]}} Snapshot */
/** @typedef {{seq: number, keys: number, yaw: number, pitch: number}} Input */

// Maps, as in Go's package level.

/** @typedef {{pts: number[][], floor: number, ceil: number, ft: number, wt: number, ct: number, light: number}} Sector */
/** @typedef {{sectors: (Omit<Sector, 'light'> & {light?: number})[], spawns: number[][]}} MapData */

/**
 * A wall or one side of a portal. floor and ceil bound the opening; a wall has none, and back -1.
 * @typedef {{ax: number, az: number, bx: number, bz: number, front: number, back: number, floor: number, ceil: number}} Edge
 */

/**
 * A square of a level's quadtree, with the edges near it and, by sector, those that bound the sectors in it.
 * @typedef {{x: number, z: number, half: number, edges: Edge[], parts: Map<number, Edge[]>, quarters: Cell[]}} Cell
 */

// Motion, as in Go's package interp.

/** @typedef {Vec & {at: number, yaw: number, pitch: number}} Sample */

/**
 * A player's entry in the snapshot of a tick. `at` is on that player's own clock.
 * @typedef {Player & {at: number, tick: number}} Entry
 */

/**
 * A body, drawn `frac` of the way between the snapshots of two ticks.
 * @typedef {Body & {id: number, from: number, to: number, frac: number, back?: number}} Drawn
 */

// Drawing.

/** @typedef {Body & {id: number, color: string}} Figure */

/**
 * How a figure walks, and the light on it, as of the last frame.
 * @typedef {{x: number, z: number, phase: number, stride: number, light: Point}} Gait
 */

/**
 * A flat surface. The rectangle from o, w along u and h along v, holds it, and
 * the nu by nv texels at (x, y) light that rectangle.
 * @typedef {{sector: number, texture: number, pts: Point[], mid: Point, n: Point, o: Point, u: Point, v: Point,
 *   w: number, h: number, nu: number, nv: number, x: number, y: number}} Face
 */

/**
 * A kind of lamp: the metres between two of them, and from the face to the light.
 * @typedef {{gap: number, out: number, power: number, color: Point}} Kind
 */

/**
 * A lamp hangs `on` a face and shines from `at`. `light` is its sector's.
 * @typedef {{kind: Kind, face: Face, on: Point, at: Point, light: number}} Lamp
 */

export {};
