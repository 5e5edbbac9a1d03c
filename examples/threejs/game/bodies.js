// Players or actors, each as a copy of one glTF model. The model needs the clips "idle" and "run".
// A material named "team" gets a player's colour, and a node named "head" looks up and down.

import * as THREE from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';

/** @import {GLTF} from 'three/addons/loaders/GLTFLoader.js' */
/** @import {Actor, Figure} from 'tinyfps' */

/** The ground that one cycle of "run" covers, in heights of the body. */
const STRIDE = 2;
/** From this speed on, in m/s, nothing of "idle" is mixed in. */
const FULL_RUN = 1.5;
const BLEND_MS = 100;

export class Bodies {
  #model;
  #height;
  #scene;
  /** @type {Map<number, Puppet>} */
  #puppets = new Map();

  /**
   * @param {GLTF} model
   * @param {THREE.Scene} scene
   */
  constructor(model, scene) {
    this.#model = model;
    this.#height = new THREE.Box3().setFromObject(model.scene).max.y;
    this.#scene = scene;
  }

  /** @type {(bodies: (Figure | Actor)[], replaced: Set<number>, time: number) => void} */
  update(bodies, replaced, time) {
    const gone = new Map(this.#puppets);
    for (const body of bodies.filter(({ id }) => !replaced.has(id))) {
      const puppet = this.#puppets.get(body.id) ?? this.#add(body, time);
      puppet.follow(body, time);
      puppet.root.scale.setScalar(body.shape.height / this.#height);
      gone.delete(body.id);
    }
    for (const [id, puppet] of gone) {
      puppet.remove();
      this.#puppets.delete(id);
    }
  }

  /** @type {(body: Figure | Actor, time: number) => Puppet} */
  #add(body, time) {
    const puppet = new Puppet(this.#model, body, time);
    this.#puppets.set(body.id, puppet);
    this.#scene.add(puppet.root);
    return puppet;
  }
}

class Puppet {
  #mixer;
  /** @type {THREE.AnimationAction} */
  #idle;
  /** @type {THREE.AnimationAction} */
  #run;
  #head;
  /** @type {THREE.MeshStandardMaterial | undefined} Its own copy. */
  #team;
  #time;

  /**
   * @param {GLTF} model
   * @param {Figure | Actor} body
   * @param {number} time
   */
  constructor({ scene, animations }, { x, y, z }, time) {
    this.root = clone(scene);
    this.root.position.set(x, y, z);
    this.root.traverse((node) => {
      if (node instanceof THREE.Mesh && node.material.name === 'team')
        node.material = this.#team ??= node.material.clone();
    });
    this.#head = this.root.getObjectByName('head');
    this.#mixer = new THREE.AnimationMixer(this.root);
    [this.#idle, this.#run] = ['idle', 'run'].map((name) => {
      const clip = THREE.AnimationClip.findByName(animations, name);
      if (!clip) throw new Error(`a model lacks the clip "${name}"`);
      return this.#mixer.clipAction(clip).play();
    });
    this.#run.weight = 0;
    this.#run.timeScale = 0; // it goes by the ground covered, so that the feet do not slide
    this.#time = time;
  }

  /** @type {(body: Figure | Actor, time: number) => void} */
  follow(body, time) {
    const { root } = this;
    const [run, elapsed] = [this.#run, time - this.#time];
    const moved = Math.hypot(body.x - root.position.x, body.z - root.position.z);
    this.#time = time;
    if (elapsed > 0) {
      const pace = Math.min((1000 * moved) / elapsed / FULL_RUN, 1);
      run.weight += (pace - run.weight) * (1 - Math.exp(-elapsed / BLEND_MS));
    }
    const { duration } = run.getClip();
    if (body.ground) run.time += (duration * moved) / (STRIDE * body.shape.height);
    run.time %= duration;
    this.#idle.weight = 1 - run.weight;
    this.#mixer.update(elapsed / 1000);

    root.position.set(body.x, body.y, body.z);
    root.rotation.y = body.yaw + Math.PI; // a glTF model faces +z, and a body at yaw 0 faces -z
    if (this.#head) this.#head.rotation.x = -body.pitch / 2;
    if ('color' in body) this.#team?.color.set(body.color);
  }

  remove() {
    this.root.removeFromParent();
    this.#team?.dispose();
  }
}
