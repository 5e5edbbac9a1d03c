// The sounds that one client is playing: where each is, and which gives way.

import { placeOf, raised } from '../space.js';
import { hear, IN_THE_HEAD, UNHEARD } from './hearing.js';
import { canPlay, masterGain, Speaker } from './output.js';

/** @import {Client, Point, Scene} from '../../api.js' */
/** @import {Heard} from './hearing.js' */

/**
 * With none of at, player, actor and entity, a sound has no position and is heard in both ears.
 * @typedef {object} PlayOptions
 * @property {Point} [at] The sound's position.
 * @property {number} [player] The id of a player to follow. While the followed body is not drawn, the
 *   sound stays at its last position or at the option at, and a loop is silent.
 * @property {number} [actor]
 * @property {number} [entity]
 * @property {number} [range] The distance at which the sound is half as loud. The default is 8 m.
 * @property {number} [volume] Multiplies the gain.
 * @property {number} [rate] Multiplies the speed and the pitch.
 * @property {boolean} [loop] Repeats the sound until it is stopped.
 */

/**
 * A loop has no speaker until the browser allows sound, or while louder ones have them all.
 * @typedef {PlayOptions & {buffer: () => AudioBuffer | undefined, speaker?: Speaker}} Voice
 */

export const MOST_VOICES = 24;
/** Beyond so many loops that a game has not stopped, the oldest ends. */
const MOST_LOOPS = 256;
const USUAL_RANGE = 8;
/** What a game plays for all that is new to it after a seek is dropped, for so many frames. */
const SEEK_FRAMES = 2;

export class Voices {
  #client;
  /** @type {Set<Voice>} */
  #loops = new Set();
  /** @type {Map<Voice, number>} Those with a speaker, and the gain of each. */
  #playing = new Map();
  /** @type {Pick<Scene, 'players' | 'actors' | 'entities'>} */
  #drawn = { players: [], actors: [], entities: [] };
  #seekFrames = 0;

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
    client.on('draw', (scene) => this.#frame(scene));
    client.on('open', () => {
      if (!client.replay) return;
      this.#seekFrames = SEEK_FRAMES;
      this.#silence();
    });
    client.signal.addEventListener('abort', () => {
      this.#loops.clear();
      this.#silence();
    });
  }

  /**
   * Returns what stops it.
   * @param {Voice} voice
   */
  play(voice) {
    if (voice.loop) this.#loops.add(voice);
    if (this.#loops.size > MOST_LOOPS) this.#stop([...this.#loops][0]);
    this.#start(voice);
    return () => this.#stop(voice);
  }

  /** @param {Scene} scene */
  #frame({ players, actors, entities }) {
    this.#drawn = { players, actors, entities };
    for (const voice of this.#playing.keys()) {
      const heard = this.#heard(voice);
      this.#playing.set(voice, heard.gain);
      voice.speaker?.set(heard);
    }
    for (const loop of this.#loops) if (!loop.speaker) this.#start(loop);
    this.#seekFrames = Math.max(this.#seekFrames - 1, 0);
  }

  /** @param {Voice} voice */
  #start(voice) {
    if (this.#seekFrames > 0 || this.#client.signal.aborted || !canPlay()) return;
    const heard = this.#heard(voice);
    const buffer = heard.gain > 0 && voice.buffer();
    // A waiting loop must be clearly louder, or two would take turns in every frame.
    if (!buffer || !this.#makeRoom(voice.loop ? heard.gain / 1.5 : heard.gain)) return;
    const speaker = new Speaker(buffer, heard, {
      loop: Boolean(voice.loop),
      onended: () => voice.speaker === speaker && this.#playing.delete(voice),
    });
    voice.speaker = speaker;
    this.#playing.set(voice, heard.gain);
  }

  /**
   * The quietest gives way, and among equals the oldest, unless it is louder than the newcomer.
   * @param {number} gain
   */
  #makeRoom(gain) {
    if (this.#playing.size < MOST_VOICES) return true;
    const [quietest, least] = [...this.#playing].reduce((a, b) => (b[1] < a[1] ? b : a));
    if (least <= gain) this.#release(quietest);
    return least <= gain;
  }

  /** @type {(voice: Voice) => Heard & {rate: number}} */
  #heard(voice) {
    const { replay } = this.#client;
    const speed = replay?.paused() ? 0 : (replay?.speed() ?? 1);
    const { volume = 1, rate = 1 } = voice;
    const heard = speed > 0 ? this.#fromItsPlace(voice) : UNHEARD;
    return { ...heard, gain: heard.gain * volume * masterGain(), rate: rate * speed };
  }

  /** @param {Voice} voice */
  #fromItsPlace(voice) {
    const { player, actor, entity, loop, range = USUAL_RANGE } = voice;
    const view = this.#client.view();
    if (player === view.id) return IN_THE_HEAD;
    if ((player ?? actor ?? entity) === undefined) {
      return voice.at ? hear(view, voice.at, range) : IN_THE_HEAD;
    }
    const place = this.#placeOfFollowed(voice);
    voice.at = place ?? (loop ? undefined : voice.at); // a cry outlasts its monster, and a hum does not
    return voice.at ? hear(view, voice.at, range) : UNHEARD;
  }

  /** @param {Voice} voice */
  #placeOfFollowed({ player, actor, entity }) {
    const { players, actors, entities } = this.#drawn;
    const body = players.find(({ id }) => id === player) ?? actors.find(({ id }) => id === actor);
    if (body) return raised(placeOf(body), body.shape.eye);
    const thing = entities.find(({ id }) => id === entity);
    return thing && placeOf(thing);
  }

  /** @param {Voice} voice */
  #stop(voice) {
    this.#loops.delete(voice);
    this.#release(voice);
  }

  /** @param {Voice} voice */
  #release(voice) {
    if (this.#playing.delete(voice)) voice.speaker?.stop();
    voice.speaker = undefined;
  }

  #silence() {
    for (const voice of this.#playing.keys()) this.#release(voice);
  }
}
