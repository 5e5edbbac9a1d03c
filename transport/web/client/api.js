// The types of the public API. No page loads this file and it imports nothing, so a game can be
// type-checked against it, or against a copy of it. Lengths are in metres, with y up. Angles are in
// radians: at yaw a a player faces (-sin a, -cos a) in (x, z), and positive pitch looks up.

/** @typedef {[x: number, y: number, z: number]} Point */

// What tinyFps and connect share.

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
 * @typedef {object} ConnectOptions
 * @property {string} [name] The host cleans it, and names a player who has none.
 * @property {string | URL} [url] The room's address. The client reconnects to it.
 * @property {Socket} [socket] Used instead of url, and never reconnected.
 * @property {boolean} [watch] Spectate instead of taking a seat.
 * @property {boolean} [webTransport] Tries WebTransport first, for a host that offers it.
 * @property {string | URL} [rules] The address of the module of the room's rules, if it is not
 *   rules.wasm beside this file. In Node the default is /rules.wasm on the room's host.
 * @property {() => Promise<boolean>} [mayReconnect] Is asked once a lost host answers again. False
 *   puts the try off, as while a page reloads for a new build. It must not reject.
 * @property {string} [net] Simulates a link: "wifi" or "mobile".
 * @property {new (url: string) => Socket} [WebSocket] Opens url, where there is no global one.
 */

/** @typedef {{id: number, name: string, color: string}} Member */

/** @typedef {{t: string, [key: string]: any}} Message A game's own. */

/**
 * How a connection ended or failed. retry says that the client will come back by itself. If the
 * host refused the connection, status is the HTTP status and reason is the host's text.
 * @typedef {{code: number, reason: string, retry: boolean, status?: number}} Closure
 */

/**
 * A player was drawn frac of the way between the snapshots of the ticks from and to. With
 * back, it was on the path of its steps, that many before the snapshot of to.
 * @typedef {{id: number, from: number, to: number, frac: number, back?: number}} Seen
 */

/**
 * What the player saw while firing, which is Go's proto.Aim.
 * @typedef {{yaw: number, pitch: number, seen: Seen[], actors?: Seen[]}} Aim
 */

/**
 * One of the buttons of a game's rules, as Go's proto.Binding declares it. Hold it by setting its
 * bit in the keys.
 * @typedef {{bit: number, name: string, key?: string, pad?: string, touch?: string}} Button
 */

/** @typedef {{kind: string, speed: number, gravity: number}} Projectile */

/**
 * Something that a step of a game's rules has emitted, such as a shot.
 * @typedef {object} RulesEvent
 * @property {number} id The player whose step it was.
 * @property {string} name
 * @property {number} value
 * @property {Point} from That player's eye.
 * @property {number} yaw With pitch, the way that it went.
 * @property {number} pitch
 * @property {Point} dir The same, as a unit vector.
 * @property {Projectile} [projectile] What one of your own has launched.
 */

/**
 * What each event hands to its listeners.
 * @typedef {object} CoreEvents
 * @property {undefined} open
 * @property {Closure} close
 * @property {Member[]} roster
 * @property {undefined} full The host has no seat for you yet.
 * @property {Message} message
 * @property {{id: number, yaw: number}} respawn
 * @property {undefined} snapshot One has arrived. They come in a hidden tab too, which has no frames.
 * @property {string} recording The name under which the host will serve the room's replay.
 * @property {Level} level The first map, and each that the host changes to.
 * @property {Button[]} buttons Those of the room's rules, on each connection.
 * @property {RulesEvent} event Each comes once: your own at once, and another player's as that
 *   player is drawn at the step that emitted it.
 */

// What connect returns.

/**
 * Where a player is and how it moves. x, y and z are the feet, and vy is the upward speed.
 * @typedef {object} Body
 * @property {number} x
 * @property {number} y
 * @property {number} z
 * @property {number} vy
 * @property {number} yaw
 * @property {number} pitch
 * @property {boolean} ground
 * @property {Shape} [shape] Missing for a standing player: 0.4, 1.8 and 1.6.
 */

/**
 * A body is an upright cylinder, and sees from the height of its eye above its feet.
 * @typedef {{radius: number, height: number, eye: number}} Shape
 */

/**
 * How a player moves, which is Go's level.Motion. Speeds are in m/s.
 * @typedef {object} Motion
 * @property {number} run
 * @property {number} sprint The speed while Keys.sprint is held; 0 is no sprint.
 * @property {number} jump
 * @property {number} gravity
 * @property {number} step
 * @property {number} friction
 * @property {number} drag
 */

/** @typedef {{floor: number, ceil: number}} Heights */

/**
 * A player, where it should be drawn. In a room with rules, gear has the public fields of its struct.
 * @typedef {Body & Seen & {gear?: any}} Drawn
 */

/** @typedef {Drawn & Member} Other */

/**
 * A body that takes no seat, such as a monster, where it should be drawn. A room never uses its id
 * for another actor, but a player may have the same number. look is the game's own number for drawing
 * it, and span is the metres between the two updates that it is drawn between. vy and pitch are 0.
 * @typedef {Body & Seen & {kind: string, shape: Shape, look: number, solid: boolean, span: number}} Actor
 */

/**
 * A convex sector of the map, or one convex piece of a sector of another shape. Neighbours share
 * whole edges.
 * @typedef {object} Sector
 * @property {number[][]} pts Its corners, as [x, z].
 * @property {number} floor As the map has it. Level's heights follows doors and lifts.
 * @property {number} ceil
 * @property {number[]} [floorslope] As [x, z, dx, dz], if it slopes: the floor has its height at
 *   (x, z), and rises by dx for each metre along x and by dz along z.
 * @property {number[]} [ceilslope]
 * @property {number} ft The floor's texture: 0 to 3 are brick, tile, lava and stone, 4 is the sky, and
 *   the map's own follow.
 * @property {number} wt The walls'.
 * @property {number} ct The ceiling's.
 * @property {number} light From 0 to 1.
 */

/**
 * A further floor, such as a bridge, that covers all of a sector. Where its bottom slopes above its
 * top, it is its top alone.
 * @typedef {object} Slab
 * @property {number} top
 * @property {number} bottom
 * @property {number[]} [topslope] As a sector's floorslope.
 * @property {number[]} [bottomslope]
 * @property {'grating' | 'water'} [kind] Missing if it is solid.
 * @property {number} alpha How opaque it is, up to 1.
 * @property {number} ft The top's texture.
 * @property {number} wt The sides'.
 * @property {number} ct The bottom's.
 * @property {number} [light] Under it, if that is not the sector's.
 * @property {number[]} [pad] The velocity that its top gives.
 * @property {boolean} moves Whether it is a lift, or has a tag.
 */

/**
 * A place that the map marks for a game. at is [x, z, yaw], and among slabs may have a height too.
 * @typedef {{kind: string, at: number[]}} Thing
 */

/**
 * The map. Do not change it. Whatever else it and its sectors hold is private.
 * @typedef {object} Level
 * @property {Sector[]} sectors
 * @property {number[][]} spawns Each is [x, z, yaw], and among slabs may have a height too.
 * @property {Thing[]} things
 * @property {(x: number, z: number) => number} sectorAt An index into sectors, or -1.
 * @property {(point: Point) => Heights & {sector: number}} locate The sector that a point is in, or
 *   -1, with the floor and the ceiling there in the latest frame.
 * @property {(sector: number) => boolean} moves Whether a sector is a door or a lift, or has a tag.
 * @property {(sector: number) => Heights} heights Where to draw a sector in the latest frame.
 *   For a slope, that is the height at its own point.
 * @property {(sector: number) => Slab[]} slabs Those of a sector, at their heights in the latest frame.
 * @property {(from: Point, dir: Point) => number} cast The metres from a point to the level, in a direction.
 */

/**
 * A thing of the game's, from Go's room/entity, where it should be drawn.
 * @typedef {object} Entity
 * @property {number} id A room never uses one twice. A projectile of your own has a negative one.
 * @property {string} kind
 * @property {number} x
 * @property {number} y
 * @property {number} z
 * @property {number} yaw
 * @property {number} vx With vy and vz, its velocity in m/s if it flies.
 * @property {number} vy
 * @property {number} vz
 * @property {number} follows The id of the player that carries it, or -1.
 * @property {any} state The game's own, or null. Do not change it.
 */

/**
 * One frame's worth of the room. It is the caller's to keep, but for the level, which frames share.
 * @typedef {object} Frame
 * @property {Level | null} level null before the first roster; a new object when the map changes.
 * @property {number} tick The host's tick that is drawn, with a fraction. It counts as snapshots do,
 *   in 16 bits, and is NaN before the first.
 * @property {any} gear Your struct of the game's rules, as predicted; null unless playing by rules.
 * @property {Body | null} self You, predicted, with the camera's angles; null unless playing.
 * @property {Motion | null} motion How you move; null unless playing.
 * @property {Other[]} others
 * @property {Actor[]} actors Without those that are out of sight.
 * @property {Entity[]} entities Without those that follow a player who is out of sight.
 * @property {number} steps How many inputs this call sent. Hold a short tap until it is above 0.
 */

/** @typedef {'connecting' | 'reconnecting' | 'full' | 'playing' | 'watching' | 'closed'} State */

/**
 * @typedef {object} Status
 * @property {State} state
 * @property {Closure | null} closure How the last connection ended.
 * @property {boolean} watch Whether you are, or are asking to be, a spectator.
 * @property {number} place Yours in the line for a seat, from 1; 0 when you are not in it.
 * @property {boolean} idle The room is full, and your seat will go to someone else unless you play.
 * @property {number} delay The seconds by which the host delays what you watch; 0 when it is live.
 * @property {boolean} buffering The host has nothing that old to show yet, and lists no players.
 * @property {boolean} stalled The connection is open, but the host has been silent for seconds.
 * @property {boolean} resuming It is back in a room that has yet to move, as after a restart.
 * @property {boolean} loading The host has changed the map, and the new one is on its way.
 * @property {'none' | 'loading' | 'running' | 'failed'} rules The module of the room's rules, which
 *   only a player loads. Unless it is running, only running and jumping are predicted.
 * @property {boolean} canRejoin The state is "closed", and join would connect again.
 */

/**
 * @typedef {object} Stats
 * @property {number} snapshots Received so far.
 * @property {number} bytes Received so far.
 * @property {number} delay How many ms the others trail what the link at its fastest would show.
 * @property {number} jitter How many ms later than the fastest a snapshot arrives, on average.
 * @property {number} corrections How many snapshots have disagreed with the prediction.
 * @property {'WebSocket' | 'WebTransport' | ''} transport The latest connection's; "" for your own socket.
 */

/**
 * @typedef {object} Core
 * @property {(keys?: number, now?: number, targets?: Drawn[], actors?: Actor[]) => Frame} update Takes
 *   the steps that are due with these Keys held, sends them, and returns what to draw. now is on the
 *   clock of performance.now. A shot of the rules is aimed at the players and actors of the last
 *   frame, or at those given.
 * @property {(yaw: number, pitch: number) => void} turn Turns the camera left and up.
 * @property {(forward: number, right: number) => void} stick Sets where an analogue stick is, until
 *   the next call. Each axis is from -1 to 1. Unless both are 0, it replaces the direction of the keys.
 * @property {() => Button[]} buttons Those of the room's rules.
 * @property {() => any} gear As in a Frame.
 * @property {(others?: Drawn[], actors?: Actor[]) => Aim | null} aim A shot along the camera, at the
 *   players and actors of the last frame or at those given; null unless playing.
 * @property {(t: string, body?: object) => boolean} send Sends a game message; false unless playing.
 * @property {<E extends keyof CoreEvents>(event: E, listener: (value: CoreEvents[E]) => void) => () => void} on
 *   Returns a function that removes the listener.
 * @property {() => number} id Your own id, or -1 with no seat.
 * @property {() => Member[]} players The roster, ordered by id.
 * @property {() => string} room The room's real name, or "" until the host has given it.
 * @property {() => Status} status
 * @property {() => Stats} stats
 * @property {() => void} join Asks for a seat for a spectator, or connects again once closed.
 * @property {() => void} watch Spectates while waiting for a seat in a full room.
 * @property {() => void} destroy Leaves the room for good.
 */

// What tinyFps takes and returns.

/**
 * art is the folder of the maps' images, if not art/ beside index.js. With keepSeat, the same seat is
 * taken after the page is reloaded. renderer draws in place of ours.
 * @typedef {ConnectOptions & {art?: string | URL, keepSeat?: boolean, renderer?: CreateRenderer}} Options
 */

/**
 * The camera: whose eyes it looks through (-1 for nobody's), from where and which way.
 * @typedef {{id: number, eye: Point, yaw: number, pitch: number}} View
 */

/**
 * A player where it is drawn; x, y and z are the feet. gear has the public fields, or is null.
 * @typedef {Body & Member & {shape: Shape, gear: any}} Figure
 */

/**
 * One frame, valid only during the "draw" event. What is drawn lasts for that
 * frame. Colours are "#rrggbb" or "#rgb".
 * @typedef {object} Scene
 * @property {number} time As the client's time gives it. Time effects and animations by this.
 * @property {number} now In milliseconds, on the clock of performance.now. A paused replay holds it.
 * @property {number} tick The host's tick that is drawn, as in a Frame.
 * @property {any} gear Your struct of the game's rules; null unless playing by rules.
 * @property {Figure[]} players Where the others are drawn.
 * @property {Figure | null} followed The player through whose eyes a spectator looks.
 * @property {Actor[]} actors Do not change them.
 * @property {Entity[]} entities Without those that follow a player who is out of sight.
 * @property {(from: Point, to: Point, color: string, options?: {width?: number, alpha?: number}) => void} beam
 *   A glowing line, 0.1 m wide unless set.
 * @property {(center: Point, size: Point, color: string, options?: {yaw?: number, pitch?: number, glow?: boolean}) => void} box
 *   A solid box, turned as a player is, and lit by the level unless it glows.
 * @property {(foot: Point, image: string | URL | HTMLCanvasElement, options?: SpriteOptions) => void} sprite
 *   An upright image that stands on a point. Walls hide it. A canvas is read once.
 * @property {(id: number) => void} replaceFigure Leaves out a player's figure, for you to draw
 *   another. The player keeps its place in players, its name tag and its shadow, and can be aimed at.
 * @property {(id: number) => void} replaceActor Leaves out an actor's figure, for you to draw another.
 * @property {(point: Point) => Projection} project Where a point is in the picture.
 * @property {(from: Point, dir: Point) => number} cast The metres from a point to the level, in a direction.
 */

/**
 * With one of height and width, the other follows from the image. With neither it is 1 m high.
 * @typedef {object} SpriteOptions
 * @property {number} [height]
 * @property {number} [width]
 * @property {string} [color] Tints it.
 * @property {boolean} [glow] Keeps the level's light from it.
 * @property {number} [yaw] Has it face as a player would, rather than face the camera.
 * @property {[left: number, top: number, width: number, height: number]} [part] The pixels to show.
 * @property {boolean} [mirror] Swaps left and right.
 * @property {string} [paint] Takes the place of the image's magenta, in all its shades.
 * @property {number} [flash] How far it is turned to white, up to 1.
 * @property {number} [shadow] The radius of a shadow on the floor.
 * @property {boolean} [cutout] Gives it hard edges, so that all of one image are drawn at once.
 * @property {object} [key] The same object in each frame, so that its light is measured less often.
 */

/** @typedef {SpriteOptions & {foot: Point, image: string | HTMLCanvasElement}} Sprite */

/**
 * @typedef {object} Projection
 * @property {number} x In CSS pixels from the left of the HUD,
 * @property {number} y and from its top. A point behind you is on the side that you would turn to.
 * @property {number} depth The metres ahead of the camera; negative behind it.
 * @property {boolean} visible It is within the picture, and the level does not hide it.
 */

/** @typedef {CoreEvents & {fire: Aim, draw: Scene}} Events */

/**
 * What sets off a game's action. A key or button that the client uses becomes the game's.
 * @typedef {object} Binding
 * @property {string | string[]} [key] A KeyboardEvent.code, or "Mouse0" to "Mouse4".
 * @property {number | number[]} [pad] A button of the standard gamepad, from 0 to 16.
 * @property {string} [touch] The label of a button on a touch screen.
 * @property {string} [hint] Has the hints name its key: "scores" gives "Tab for scores".
 * @property {32 | 64 | 128} [bit] Is set in the keys of each input while the action is down.
 */

/**
 * @typedef {object} Client
 * @property {<E extends keyof Events>(event: E, listener: (value: Events[E]) => void) => () => void} on
 *   Returns a function that removes the listener.
 * @property {() => Member[]} players The roster, ordered by id.
 * @property {() => void} destroy Leaves the room and removes all that was mounted.
 * @property {() => number} id Your own id, or -1 with no seat.
 * @property {() => string} room The room's real name, or "" until the host has given it.
 * @property {() => Aim | null} aim A shot along the camera, at players and actors as they were last drawn;
 *   null unless playing.
 * @property {() => any} gear Your struct of the game's rules; null unless playing by rules.
 * @property {() => View} view The camera of the latest frame.
 * @property {() => number} time The game's clock at the latest frame, in milliseconds. It follows a
 *   replay's speed and pauses. It never goes back: any seek moves it on by a minute.
 * @property {AbortSignal} signal Aborts when the client is destroyed, or a replay starts the game afresh.
 * @property {(t: string, body?: object) => boolean} send Sends a game message; false unless playing.
 * @property {(id: number, hidden?: boolean) => void} hide Hides or shows a player, until that player leaves.
 * @property {(frozen?: boolean) => void} freeze Ignores running and jumping, as a host that froze the player does.
 * @property {(name: string, binding: Binding, listener?: (down: boolean) => void) => () => void} action
 *   Adds a control, in place of any of that name, or listens to the rules' button of that name.
 *   Returns a function that removes it.
 * @property {() => void} focus Gives the game the keys.
 * @property {HTMLElement} hud An empty layer over the picture.
 * @property {(css: string) => void} style Adds a style sheet to the shadow root.
 * @property {Replay} [replay] Its controls, if a recording is being played.
 */

// A renderer of your own.

/**
 * Is called once for a canvas, and returns null if the browser cannot draw on it. The signal aborts
 * when the canvas is removed.
 * @typedef {(canvas: HTMLCanvasElement, signal: AbortSignal) => Renderer | null} CreateRenderer
 */

/**
 * Neither is called while the canvas has no size, or has lost its WebGL context.
 * @typedef {object} Renderer
 * @property {(picture: Picture) => void} draw
 * @property {(level: Level) => boolean} [ready] False skips a frame and its "draw" event, as while
 *   models load. Play goes on.
 */

/**
 * The camera. fieldOfView is in degrees from top to bottom, and the size is the canvas's in CSS pixels.
 * @typedef {{eye: Point, yaw: number, pitch: number, fieldOfView: number, width: number, height: number}} Lens
 */

/**
 * What a game's "draw" listeners have asked for, with colours as "#rrggbb" or "#rgb".
 * @typedef {object} Additions
 * @property {{center: Point, size: Point, color: string, yaw: number, pitch: number, glow: boolean}[]} boxes
 * @property {{from: Point, to: Point, color: string, width: number, alpha: number}[]} beams
 * @property {Sprite[]} sprites
 * @property {{players: Set<number>, actors: Set<number>}} replaced The ids of those to leave out.
 */

/**
 * All that there is to draw in one frame. Do not change it. level is a new object when the map changes.
 * @typedef {Pick<Scene, 'time' | 'tick' | 'gear' | 'players' | 'followed' | 'actors' | 'entities'> & Additions & {level: Level, camera: Lens}} Picture
 */

// What watchReplay takes and returns.

/**
 * @typedef {object} ReplayOptions
 * @property {string | URL | Blob} file A recording from Go's room/replay, or its address.
 * @property {(client: Client) => unknown} [game] The default export of the game's game.js.
 * @property {string | URL} [art] The folder of the maps' images, if not art/ beside replay.js.
 * @property {CreateRenderer} [renderer] Draws in place of ours.
 */

/**
 * Times are in seconds from the recording's start.
 * @typedef {object} Replay
 * @property {number} duration
 * @property {() => number} time
 * @property {(seconds: number) => void} seek
 * @property {() => boolean} paused It pauses by itself at the end.
 * @property {(paused?: boolean) => void} pause With false it plays: from the start, if at the end.
 * @property {() => number} speed
 * @property {(speed: number) => void} setSpeed 1 is as it happened, and 16 the most.
 * @property {(id: number) => void} follow Looks through a player's eyes.
 */

export {};
