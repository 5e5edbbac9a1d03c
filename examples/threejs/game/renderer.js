// Draws the client's pictures with three.js. web.Config.Renderer names this module.

import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { Additions } from './additions.js';
import { Bodies } from './bodies.js';
import { LevelModel } from './level.js';

const MOST_PIXEL_RATIO = 2;

/** @param {string} file */
const loadModel = (file) => new GLTFLoader().loadAsync(new URL(file, import.meta.url).href);
// The page waits for this module, and so for the models.
const [robot, beetle] = await Promise.all([loadModel('robot.glb'), loadModel('beetle.glb')]);

/** @type {import('tinyfps').CreateRenderer} */
export default function (canvas, signal) {
  const context = canvas.getContext('webgl2', { alpha: false });
  if (!context) return null;
  // It makes its buffers again by itself when a lost context returns.
  const renderer = new THREE.WebGLRenderer({ canvas, context });
  signal.addEventListener('abort', () => {
    renderer.dispose();
    renderer.forceContextLoss(); // a page may hold only a few
  });

  const camera = new THREE.PerspectiveCamera(70, 1, 0.05, 1000);
  const sun = new THREE.DirectionalLight('#fff', 1.4);
  sun.position.set(1, 3, 2);
  const scene = new THREE.Scene().add(sun, new THREE.HemisphereLight('#fff', '#889', 1.8));
  scene.fog = new THREE.Fog('#123', 5, 90);
  const players = new Bodies(robot, scene);
  const actors = new Bodies(beetle, scene);
  const additions = new Additions(scene);
  /** @type {LevelModel | undefined} */
  let model;

  /** @param {import('tinyfps').Lens} lens */
  function look({ eye, yaw, pitch, fieldOfView, width, height }) {
    const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
    const [x, y] = [Math.ceil(width * ratio), Math.ceil(height * ratio)];
    if (canvas.width !== x || canvas.height !== y) renderer.setSize(x, y, false);
    // The axes and angles are those of three.js already.
    camera.position.set(...eye);
    camera.rotation.set(pitch, yaw, 0, 'YXZ');
    camera.fov = fieldOfView;
    camera.aspect = width / height;
    camera.updateProjectionMatrix();
  }

  return {
    draw(picture) {
      const { level, time, replaced } = picture;
      if (level !== model?.level) {
        model?.remove();
        model = new LevelModel(level, scene);
      }
      model.update();
      players.update(picture.players, replaced.players, time);
      actors.update(picture.actors, replaced.actors, time);
      additions.update(picture);
      look(picture.camera);
      renderer.render(scene, camera);
    },
  };
}
