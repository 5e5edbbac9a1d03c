// The types of the public API. No page loads this file and it imports nothing, so a game can be
// type-checked against a copy of it. Lengths are in metres, with y up. Angles are in radians: at yaw
// a, a player faces (-sin a, -cos a) in (x, z), and positive pitch looks up.

/** @typedef {[x: number, y: number, z: number]} Point */

// Types that tinyFps and connect share.

/**
 * The parts of a WebSocket that the client uses.
 * @typedef {object} Socket
 * @property {string} binaryType
 * @property {((event: any) => void) | null} onopen
 * @property {((event: any) => void) | null} onclose
 * @property {((event: any) => void) | null} onmessage
 * @property {(data: string | ArrayBuffer) => void} send
 * @property {(code?: number, reason?: string) => void} close
 * @property {number} [readyState] 1 if the socket is already open, and 3 if it is closed.
 */

/**
 * @typedef {object} ConnectOptions
 * @property {string} [name] The player's name. The server sanitises it, and supplies a default.
 * @property {string | URL} [url] The room's ws:// or wss:// URL, or a URL relative to the page.
 * @property {Socket} [socket] Used instead of url. The client never reconnects such a socket, and
 *   closes it only in destroy.
 * @property {boolean} [watch] Spectates instead of taking a seat.
 * @property {boolean} [webTransport] Tries WebTransport before WebSocket.
 * @property {string | URL} [rules] The URL of the rules' WebAssembly module. The default is
 *   rules.wasm beside this file, or in Node /rules.wasm on the room's origin.
 * @property {() => Promise<boolean>} [mayReconnect] Called before each reconnection, once the server
 *   answers HTTP again. False postpones the attempt, for example while the page reloads for a new
 *   build. The promise must not reject.
 * @property {string} [net] Simulates a network: "wifi" or "mobile".
 * @property {new (url: string) => Socket} [WebSocket] The class to use where there is no global
 *   WebSocket, as in Node 20.
 */

/** @typedef {{id: number, name: string, color: string}} Member An entry of the roster. */

/** @typedef {{t: string, [key: string]: any}} Message A game's message, whose type is t. */

/**
 * How a connection ended or failed. retry is true if the client will reconnect by itself. If the
 * server refused the connection, status is the HTTP status and reason is the server's text.
 * @typedef {{code: number, reason: string, retry: boolean, status?: number}} Closure
 */

/**
 * Where a target was drawn, for lag compensation: frac of the way between the snapshots of the ticks
 * from and to. If back is set, the target was drawn that many steps before the snapshot of to.
 * @typedef {{id: number, from: number, to: number, frac: number, back?: number}} Seen
 */

/**
 * What the player saw while firing: Go's proto.Aim. seen has at most the 32 players nearest the line
 * of aim.
 * @typedef {{yaw: number, pitch: number, seen: Seen[], actors?: Seen[]}} Aim
 */

/**
 * A button of the game's rules, as Go's proto.Binding declares it. To hold the button, set its bit in
 * the keys that you pass to update.
 * @typedef {{bit: number, name: string, key?: string, pad?: string, touch?: string}} Button
 */

/** @typedef {{kind: string, speed: number, gravity: number}} Projectile */

/**
 * An event that a step of the game's rules emitted, such as a shot.
 * @typedef {object} RulesEvent
 * @property {number} id The player whose step emitted the event.
 * @property {string} name
 * @property {number} value
 * @property {Point} from That player's eye position.
 * @property {number} yaw With pitch, the event's direction.
 * @property {number} pitch
 * @property {Point} dir The same direction, as a unit vector.
 * @property {Projectile} [projectile] The projectile that the event launched. Only your own events
 *   have this field.
 */

/**
 * The value that each event passes to its listeners.
 * @typedef {object} CoreEvents
 * @property {undefined} open A connection opened. The event fires again after each reconnection.
 * @property {Closure} close A connection ended or failed.
 * @property {Member[]} roster A player joined or left.
 * @property {undefined} full The room has no free seat.
 * @property {Message} message The server's game sent a message.
 * @property {{id: number, yaw: number}} respawn The game moved a player. The client handles the jump
 *   in position and turns the camera by itself.
 * @property {undefined} snapshot A snapshot arrived. The event fires in a hidden tab too.
 * @property {string} recording The name under which the server will serve the room's replay. The
 *   name is a secret if the room is private.
 * @property {Level} level The first map arrived, or the server changed the map.
 * @property {Button[]} buttons The server declared the buttons of its rules, as on each connection.
 * @property {RulesEvent} event Each event of the rules fires once: your own immediately, and another
 *   player's when that player is drawn at the step that emitted it.
 */

// What connect returns.

/**
 * A body's position and movement. x, y and z are the position of the feet, and vy is the upward speed.
 * @typedef {object} Body
 * @property {number} x
 * @property {number} y
 * @property {number} z
 * @property {number} vy
 * @property {number} yaw
 * @property {number} pitch
 * @property {boolean} ground
 * @property {Shape} [shape] Missing for a standing player, whose shape is 0.4, 1.8 and 1.6.
 */

/**
 * A body is an upright cylinder. eye is the height of its eye above its feet.
 * @typedef {{radius: number, height: number, eye: number}} Shape
 */

/**
 * A player's movement parameters: Go's level.Motion. Speeds are in m/s.
 * @typedef {object} Motion
 * @property {number} run
 * @property {number} sprint The speed while Keys.sprint is held. 0 disables sprinting.
 * @property {number} jump
 * @property {number} gravity
 * @property {number} step
 * @property {number} friction
 * @property {number} drag
 */

/** @typedef {{floor: number, ceil: number}} Heights */

/**
 * A player at its interpolated position. In a room with rules, gear has the player's public fields.
 * @typedef {Body & Seen & {gear?: any}} Drawn
 */

/** @typedef {Drawn & Member} Other */

/**
 * A server-controlled body, such as a monster, at its interpolated position. A room never reuses an
 * actor's id, but a player may have the same number. look is a number that the game sets for drawing.
 * span is the distance between the two updates being interpolated. vy and pitch are always 0.
 * @typedef {Body & Seen & {kind: string, shape: Shape, look: number, solid: boolean, span: number}} Actor
 */

/**
 * A convex sector of the map, or one convex piece of a concave sector. Sector numbers can therefore
 * differ from those in the map file. Neighbours share whole edges.
 * @typedef {object} Sector
 * @property {number[][]} pts The corners, as [x, z].
 * @property {number} floor The height in the map file. For a door or a lift, use Level's heights.
 * @property {number} ceil
 * @property {number[]} [floorslope] [x, z, dx, dz] for a sloped floor. The floor has its height at
 *   (x, z), and rises by dx for each metre along x and by dz for each metre along z.
 * @property {number[]} [ceilslope]
 * @property {number} ft The floor's texture number: 0 to 3 are brick, tile, lava and stone, and 4 is
 *   the sky. A number n of 5 or more means Level's art.textures[n - 5].
 * @property {number} wt The walls' texture number.
 * @property {number} ct The ceiling's texture number.
 * @property {number} light From 0 to 1.
 */

/**
 * An extra floor, such as a bridge, that covers a whole sector. Where its bottom slopes above its
 * top, the slab has no thickness.
 * @typedef {object} Slab
 * @property {number} top
 * @property {number} bottom
 * @property {number[]} [topslope] In the form of a sector's floorslope.
 * @property {number[]} [bottomslope]
 * @property {'grating' | 'water'} [kind] Missing for a solid slab.
 * @property {number} alpha The opacity, up to 1.
 * @property {number} ft The top's texture number.
 * @property {number} wt The sides' texture number.
 * @property {number} ct The bottom's texture number.
 * @property {number} [light] The light under the slab, if it differs from the sector's.
 * @property {number[]} [pad] The velocity that the top gives a player, if it is a jump pad.
 * @property {boolean} moves Whether the slab is a lift or has a tag.
 */

/**
 * A position that the map marks for a game. at is [x, z, yaw], and may end with a height.
 * @typedef {{kind: string, at: number[]}} Thing
 */

/**
 * One of the map's own textures.
 * @typedef {object} MapTexture
 * @property {string} image The file's path, not URL-encoded. The handler serves it under art/.
 * @property {string} [name]
 * @property {number[]} scale The width and height of one copy, in metres. A height that is missing
 *   or 0 follows from the image's aspect ratio.
 * @property {number[]} [offset] How far the image is shifted right and up, in metres.
 */

/**
 * How the map should look. sky is the path of the sky's image under art/, if the map has one. A map
 * lists no lamps: if lamps is true, the built-in renderer places its own, and otherwise it lights each
 * sector evenly by the sector's light.
 * @typedef {{textures: MapTexture[], sky?: string, lamps: boolean}} Art
 */

/**
 * The map. Do not modify it. Any other property of a level or a sector is private.
 * @typedef {object} Level
 * @property {Sector[]} sectors
 * @property {number[][]} spawns Each is [x, z, yaw], and may end with a height.
 * @property {Thing[]} things
 * @property {Art} art
 * @property {(x: number, z: number) => number} sectorAt Returns an index into sectors, or -1.
 * @property {(point: Point) => Heights & {sector: number}} locate Returns the sector that contains a
 *   point, or -1, and the floor and ceiling at that point in the latest frame.
 * @property {(sector: number) => boolean} moves Whether a sector is a door or a lift, or has a tag.
 * @property {(sector: number) => Heights} heights Returns a sector's heights in the latest frame.
 *   For a slope, these are the heights at the slope's own (x, z).
 * @property {(sector: number) => Slab[]} slabs Returns a sector's slabs, at their heights in the
 *   latest frame.
 * @property {(from: Point, dir: Point) => number} cast Returns the distance along a ray to the first
 *   wall, step, floor or ceiling. The distance is 0 from outside the level.
 */

/**
 * An entity of Go's room/entity, at its interpolated position.
 * @typedef {object} Entity
 * @property {number} id A room never reuses an id. Your own predicted projectiles have negative ids.
 * @property {string} kind
 * @property {number} x
 * @property {number} y
 * @property {number} z
 * @property {number} yaw
 * @property {number} vx With vy and vz, the velocity in m/s of an entity in flight.
 * @property {number} vy
 * @property {number} vz
 * @property {number} follows The id of the player that carries the entity, or -1.
 * @property {any} state The game's data, or null. Do not modify it.
 */

/**
 * The state of the room in one frame. The caller may keep it, but all frames share the level.
 * @typedef {object} Frame
 * @property {Level | null} level Null before the first roster, and a new object when the map changes.
 * @property {number} tick The server tick being drawn, with a fraction. It wraps at 16 bits, and is
 *   NaN before the first snapshot.
 * @property {any} gear Your predicted gear, as Core's gear returns it.
 * @property {Body | null} self Your predicted body, with the camera's angles; null unless playing.
 * @property {Motion | null} motion Your movement parameters; null unless playing.
 * @property {Other[]} others
 * @property {Actor[]} actors The actors that the server has not filtered out.
 * @property {Entity[]} entities Omits an entity whose carrier the server has filtered out.
 * @property {number} steps How many inputs this call sent. Hold a short key press until it is above 0.
 */

/** @typedef {'connecting' | 'reconnecting' | 'full' | 'playing' | 'watching' | 'closed'} State */

/**
 * @typedef {object} Status
 * @property {State} state
 * @property {Closure | null} closure How the last connection ended.
 * @property {boolean} watch Whether you are a spectator, or have asked to be one.
 * @property {number} place Your position in the queue for a seat, from 1; 0 if you are not queued.
 * @property {boolean} idle The room is full, and you will lose your seat unless you play.
 * @property {number} delay The seconds by which the server delays a spectator's view; 0 if it is live.
 * @property {boolean} buffering The delayed view has not started yet, so the roster is empty.
 * @property {boolean} stalled The connection is open, but the server has sent nothing for seconds.
 * @property {boolean} resuming The client has reconnected and awaits a snapshot, as after a restart.
 * @property {boolean} loading The server has changed the map, and the new map has not arrived.
 * @property {'none' | 'loading' | 'running' | 'failed'} rules The state of the rules' module, which
 *   only a player loads. Unless the module is running, only running and jumping are predicted.
 * @property {boolean} canRejoin The state is "closed", and join would connect again.
 */

/**
 * @typedef {object} Stats
 * @property {number} snapshots The number received so far.
 * @property {number} bytes The number received so far.
 * @property {number} delay The interpolation delay of other players, in ms.
 * @property {number} jitter How many ms later than the fastest a snapshot arrives, on average.
 * @property {number} corrections How many snapshots have disagreed with the prediction on this map.
 * @property {'WebSocket' | 'WebTransport' | ''} transport That of the latest connection; "" with the
 *   option socket.
 */

/**
 * @typedef {object} Core
 * @property {(keys?: number, now?: number, targets?: Drawn[], actors?: Actor[]) => Frame} update
 *   Predicts the steps that are due with these keys held, sends their inputs, and returns what to
 *   draw. now is on the clock of performance.now. A shot of the rules is aimed at the given targets
 *   and actors, or by default at those of the last frame.
 * @property {(yaw: number, pitch: number) => void} turn Turns the camera left and up.
 * @property {(forward: number, right: number) => void} stick Sets an analogue stick until the next
 *   call. Each axis is from -1 to 1. Unless both are 0, the stick replaces the direction keys.
 * @property {() => Button[]} buttons Returns the buttons of the room's rules.
 * @property {() => any} gear Returns your predicted gear: the rules' per-player struct. It is null
 *   without rules, without a seat, and for a moment after joining.
 * @property {(others?: Drawn[], actors?: Actor[]) => Aim | null} aim Returns a shot along the camera,
 *   at the given players and actors or at those of the last frame; null unless playing.
 * @property {(t: string, body?: object) => boolean} send Sends {...body, t} to the game. Returns
 *   false, and sends nothing, if you are not playing or the message exceeds the server's size limit.
 * @property {<E extends keyof CoreEvents>(event: E, listener: (value: CoreEvents[E]) => void) => () => void} on
 *   Adds a listener, and returns a function that removes it. An unknown event logs a warning.
 * @property {() => number} id Returns your id, or -1 with no seat.
 * @property {() => Member[]} players Returns the roster, ordered by id.
 * @property {() => string} room Returns the room's name, or "" until the server has sent it.
 * @property {() => Status} status
 * @property {() => Stats} stats
 * @property {() => void} join Asks for a seat for a spectator, or connects again after a close.
 * @property {() => void} watch Spectates while you wait for a seat in a full room.
 * @property {() => void} destroy Leaves the room permanently.
 */

// What tinyFps accepts and returns.

/**
 * art is the URL of the folder of map images; the default is art/ beside index.js. With keepSeat, the
 * player keeps the seat when the page is reloaded. renderer replaces the built-in renderer.
 * @typedef {ConnectOptions & {art?: string | URL, keepSeat?: boolean, renderer?: CreateRenderer}} Options
 */

/**
 * The camera. id is the player through whose eyes it looks, or -1.
 * @typedef {{id: number, eye: Point, yaw: number, pitch: number}} View
 */

/**
 * A player as drawn. x, y and z are the position of the feet. gear has the public fields, or is null.
 * @typedef {Body & Member & {shape: Shape, gear: any}} Figure
 */

/**
 * One frame, valid only during the "draw" event. Whatever a listener adds lasts for that frame.
 * Colours are "#rrggbb" or "#rgb". A point that lacks a number logs a warning, and draws nothing.
 * @typedef {object} Scene
 * @property {number} time The game's clock, as Client's time returns it. Use it for animations.
 * @property {number} now In ms, on the clock of performance.now. It stops while a replay is paused,
 *   but ignores a replay's speed.
 * @property {number} tick The server tick being drawn, as in a Frame.
 * @property {any} gear Your predicted gear, as Client's gear returns it.
 * @property {Figure[]} players The other players. Omits hidden players, and any whose body is within
 *   0.2 m of the camera.
 * @property {Figure | null} followed The player through whose eyes a spectator looks.
 * @property {Actor[]} actors Do not modify them.
 * @property {Entity[]} entities Omits an entity whose carrier the server has filtered out.
 * @property {(from: Point, to: Point, color: string, options?: {width?: number, alpha?: number}) => void} beam
 *   Draws a glowing line, by default 0.1 m wide. Walls hide it.
 * @property {(center: Point, size: Point, color: string, options?: {yaw?: number, pitch?: number, glow?: boolean}) => void} box
 *   Draws a solid box. yaw and pitch turn it as they turn a player, so its z axis lies along the line
 *   of sight. The level lights the box unless glow is set.
 * @property {(foot: Point, image: string | URL | HTMLCanvasElement, options?: SpriteOptions) => void} sprite
 *   Draws an upright image that stands on a point. Walls hide it. A canvas is read only once.
 * @property {(id: number) => void} replaceFigure Omits a player's default figure, so that you can draw
 *   another. The player stays in players, keeps its name tag and shadow, and can be aimed at.
 * @property {(id: number) => void} replaceActor Omits an actor's default figure.
 * @property {(point: Point) => Projection} project Returns a point's position on the screen.
 * @property {(from: Point, dir: Point) => number} cast The same as Level's cast.
 */

/**
 * If only one of height and width is set, the other follows from the image. With neither, the sprite
 * is 1 m high.
 * @typedef {object} SpriteOptions
 * @property {number} [height]
 * @property {number} [width]
 * @property {string} [color] Tints the sprite.
 * @property {boolean} [glow] Ignores the level's light.
 * @property {number} [yaw] Turns the sprite as a player is turned. By default it faces the camera.
 * @property {[left: number, top: number, width: number, height: number]} [part] The pixels to show.
 * @property {boolean} [mirror] Swaps left and right.
 * @property {string} [paint] Replaces every shade of magenta in the image with this colour.
 * @property {number} [flash] Blends the sprite toward white, from 0 to 1.
 * @property {number} [shadow] The radius of a shadow on the floor.
 * @property {boolean} [cutout] Gives hard edges, so that all sprites of one image share a draw call.
 * @property {object} [key] Pass the same object in each frame, so that the sprite's light is cached.
 */

/** @typedef {SpriteOptions & {foot: Point, image: string | HTMLCanvasElement}} Sprite */

/**
 * A point behind the camera is projected to the side that you would turn to, to see it.
 * @typedef {object} Projection
 * @property {number} x In CSS pixels from the left of the HUD.
 * @property {number} y In CSS pixels from the top of the HUD.
 * @property {number} depth The distance ahead of the camera; negative behind it.
 * @property {boolean} visible The point is on the screen, and the level does not hide it.
 */

/**
 * fire comes when a seated player presses Fire, and draw in each frame.
 * @typedef {CoreEvents & {fire: Aim, draw: Scene}} Events
 */

/**
 * The controls for a game's action. They take precedence over the client's own controls.
 * @typedef {object} Binding
 * @property {string | string[]} [key] A KeyboardEvent.code, or "Mouse0" to "Mouse4".
 * @property {number | number[]} [pad] A button of the standard gamepad, from 0 to 16.
 * @property {string} [touch] The label of a button on a touch screen.
 * @property {string} [hint] Adds the key to the controls hint: "scores" shows "Tab: Scores".
 * @property {32 | 64 | 128} [bit] This bit is set in each input's keys while the action is held, for
 *   the room's Input hook. 32 is also the sprint bit. An action with a bit works only while playing;
 *   any other action also works while spectating or reconnecting.
 */

/**
 * @typedef {object} Client
 * @property {<E extends keyof Events>(event: E, listener: (value: Events[E]) => void) => () => void} on
 *   Adds a listener, and returns a function that removes it. An unknown event logs a warning. A
 *   listener that throws is reported on the console, and play continues.
 * @property {() => Member[]} players Returns the roster, ordered by id.
 * @property {() => void} destroy Leaves the room and removes the client's element.
 * @property {() => number} id Returns your id, or -1 with no seat.
 * @property {() => string} room Returns the room's name, or "" until the server has sent it.
 * @property {() => Aim | null} aim Returns a shot along the camera, at the players and actors as they
 *   were last drawn; null unless playing.
 * @property {() => any} gear Returns your predicted gear: the rules' per-player struct. It is null
 *   without rules, without a seat, and for a moment after joining.
 * @property {() => View} view Returns the camera of the latest frame.
 * @property {() => number} time Returns the game's clock at the latest frame, in ms. The clock follows
 *   a replay's speed and pauses. It never goes back: every seek advances it by a minute.
 * @property {AbortSignal} signal Aborts when the client is destroyed, or when a replay restarts the
 *   game. Use it for the game's own timers and listeners.
 * @property {(t: string, body?: object) => boolean} send Sends {...body, t} to the game. Returns
 *   false, and sends nothing, if you are not playing or the message exceeds the server's size limit.
 * @property {(id: number, hidden?: boolean) => void} hide Hides or shows a player's figure and name
 *   tag, until that player leaves.
 * @property {(frozen?: boolean) => void} freeze Ignores the controls for running and jumping. Call it
 *   when the server's Input hook discards your movement, or the prediction will be corrected
 *   constantly. A player frozen by its Motion needs no call.
 * @property {(name: string, binding: Binding, listener?: (down: boolean) => void) => () => void} action
 *   Adds a control, replacing any action of that name, and returns a function that removes it. If the
 *   rules have a button of that name, the listener follows that button.
 * @property {() => void} focus Gives the keyboard focus to the game.
 * @property {HTMLElement} hud An empty element that covers the view and lets clicks through. Buttons
 *   and fields inside it receive clicks; other elements need "pointer-events: auto".
 * @property {(css: string) => void} style Adds a style sheet to the whole shadow root. Its
 *   container queries measure the client.
 * @property {Replay} [replay] The playback controls, if the client is playing a replay.
 */

// A custom renderer.

/**
 * Called once for each canvas. Return null if the browser cannot draw. The signal aborts when the
 * canvas is removed.
 * @typedef {(canvas: HTMLCanvasElement, signal: AbortSignal) => Renderer | null} CreateRenderer
 */

/**
 * Neither method is called while the canvas has no size, or has lost its WebGL context.
 * @typedef {object} Renderer
 * @property {(picture: Picture) => void} draw
 * @property {(level: Level) => boolean} [ready] Return false to skip a frame and its "draw" event, for
 *   example while models load. Play continues.
 */

/**
 * The camera. fieldOfView is vertical, in degrees. width and height are the canvas's, in CSS pixels.
 * @typedef {{eye: Point, yaw: number, pitch: number, fieldOfView: number, width: number, height: number}} Lens
 */

/**
 * What the game's "draw" listeners have added to a frame. Colours are "#rrggbb" or "#rgb".
 * @typedef {object} Additions
 * @property {{center: Point, size: Point, color: string, yaw: number, pitch: number, glow: boolean}[]} boxes
 * @property {{from: Point, to: Point, color: string, width: number, alpha: number}[]} beams
 * @property {Sprite[]} sprites
 * @property {{players: Set<number>, actors: Set<number>}} replaced The ids of the figures to omit.
 */

/**
 * Everything to draw in one frame. Do not modify it. level is a new object when the map changes.
 * @typedef {Pick<Scene, 'time' | 'tick' | 'gear' | 'players' | 'followed' | 'actors' | 'entities'> & Additions & {level: Level, camera: Lens}} Picture
 */

// What watchReplay accepts and returns.

/**
 * @typedef {object} ReplayOptions
 * @property {string | URL | Blob} file A recording from Go's room/replay, or its URL.
 * @property {(client: Client) => unknown} [game] The default export of the game's game.js.
 * @property {string | URL} [art] The folder of map images. The default is art/ beside replay.js.
 * @property {CreateRenderer} [renderer] Replaces the built-in renderer.
 */

/**
 * Times are in seconds from the start of the recording.
 * @typedef {object} Replay
 * @property {number} duration
 * @property {() => number} time
 * @property {(seconds: number) => void} seek
 * @property {() => boolean} paused Playback pauses by itself at the end.
 * @property {(paused?: boolean) => void} pause With false it resumes, or restarts if at the end.
 * @property {() => number} speed
 * @property {(speed: number) => void} setSpeed 1 is real time, and the maximum is 16.
 * @property {(id: number) => void} follow Moves the camera to a player's eyes.
 */

export {};
