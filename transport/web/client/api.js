// The types of the public API. No page loads this file and it imports nothing,
// so a game can be type-checked against it, or against a copy of it.

/** @typedef {[x: number, y: number, z: number]} Point In metres, with y up. */

/**
 * What a WebSocket has, and all that a stand-in for one needs.
 * @typedef {object} Socket
 * @property {string} binaryType
 * @property {((event: any) => void) | null} onopen
 * @property {((event: any) => void) | null} onclose
 * @property {((event: any) => void) | null} onmessage
 * @property {(data: string | ArrayBuffer) => void} send
 * @property {(code?: number, reason?: string) => void} close
 * @property {number} [readyState] 1 if it is open already, 3 if it is closed
 */

/**
 * @typedef {object} Options
 * @property {string} [name] The host cleans it, and names a player who has none.
 * @property {string | URL} [url] The room's address. The client reconnects to it.
 * @property {Socket} [socket] Used instead of url, and never reconnected.
 * @property {boolean} [watch] Spectate instead of taking a seat.
 * @property {string} [net] Simulates a link: "wifi" or "mobile".
 */

/** @typedef {{id: number, name: string, color: string}} Member */

/**
 * The camera: whose eyes it looks through (-1 for nobody's), from where and which way.
 * @typedef {{id: number, eye: Point, yaw: number, pitch: number}} View
 */

/** @typedef {{x: number, y: number, z: number, vy: number, yaw: number, pitch: number, ground: boolean}} Body */
/** @typedef {{id: number, from: number, to: number, frac: number, back?: number}} Seen */
/** @typedef {Body & Seen} Drawn */
/** @typedef {{t: string, [key: string]: any}} Message */

/**
 * What the player saw while firing, which is Go's proto.Aim.
 * @typedef {{yaw: number, pitch: number, seen: Seen[]}} Aim
 */

/**
 * One frame, valid only during the "draw" event. What is drawn lasts for that
 * frame. Colours are "#rrggbb" or "#rgb".
 * @typedef {object} Scene
 * @property {number} now In milliseconds, on the clock of performance.now.
 * @property {{id: number, x: number, y: number, z: number, yaw: number, pitch: number}[]} players
 *   Where the others are drawn; x, y and z are the feet.
 * @property {(from: Point, to: Point, color: string, options?: {width?: number, alpha?: number}) => void} beam
 *   A glowing line, 0.1 m wide unless set.
 * @property {(center: Point, size: Point, color: string, options?: {yaw?: number, pitch?: number, glow?: boolean}) => void} box
 *   A solid box, turned as a player is, and lit by the level unless it glows.
 * @property {(from: Point, dir: Point) => number} cast The metres from a point to the level, in a direction.
 */

/**
 * What each event hands to its listeners.
 * @typedef {object} Events
 * @property {undefined} open
 * @property {{code: number, reason: string, retry: boolean}} close
 * @property {Member[]} roster
 * @property {{t: string, [key: string]: any}} message
 * @property {{id: number, yaw: number}} respawn
 * @property {Aim} fire
 * @property {Scene} draw
 */

/**
 * @typedef {object} Client
 * @property {<E extends keyof Events>(event: E, listener: (value: Events[E]) => void) => () => void} on
 *   Returns a function that removes the listener.
 * @property {() => Member[]} players The roster, ordered by id.
 * @property {() => void} destroy Leaves the room and removes all that was mounted.
 * @property {() => number} id Your own id, or -1 with no seat.
 * @property {() => View} view The camera of the latest frame.
 * @property {(t: string, body?: object) => boolean} send Sends a game message; false if not in the room.
 * @property {(id: number, hidden?: boolean) => void} hide Hides or shows a player, until that player leaves.
 * @property {(frozen?: boolean) => void} freeze Steps with no keys, as a host that froze the player does.
 * @property {HTMLElement} hud An empty layer over the picture.
 * @property {(css: string) => void} style Adds a style sheet to the shadow root.
 */

export {};
