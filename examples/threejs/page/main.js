// connect does the networking, prediction and interpolation. This page gives it the keys and the
// mouse, and draws what it returns.

import * as THREE from 'three';
import { connect, Keys } from 'tinyfps/connect';
import { LevelModel } from './level.js';

/** @import {Other} from 'tinyfps' */

const EYE_HEIGHT = 1.6;
const RADIANS_A_PIXEL = 0.0022;
/** @type {Record<string, number>} */
const BITS = {
  KeyW: Keys.forward,
  KeyS: Keys.back,
  KeyA: Keys.left,
  KeyD: Keys.right,
  Space: Keys.jump,
};

const room = connect({ url: '/rooms/default' });

const renderer = new THREE.WebGLRenderer({ antialias: true });
const canvas = document.body.appendChild(renderer.domElement);
const camera = new THREE.PerspectiveCamera(70, 1, 0.05, 1000);
const sun = new THREE.DirectionalLight('#fff', 1.2);
sun.position.set(1, 3, 2);
const scene = new THREE.Scene().add(sun, new THREE.HemisphereLight('#fff', '#889', 1.5));
scene.fog = new THREE.Fog('#123', 5, 90);

let keys = 0;
/** Those pressed since the last step, so that a tap between two steps still counts. */
let tapped = 0;
addEventListener('keydown', ({ code }) => {
  keys |= BITS[code] ?? 0;
  tapped |= BITS[code] ?? 0;
});
addEventListener('keyup', ({ code }) => (keys &= ~(BITS[code] ?? 0)));
addEventListener('blur', () => (keys = 0));
// A browser or a frame may have no Pointer Lock, or refuse it. A drag looks too.
canvas.addEventListener('click', () => canvas.requestPointerLock?.()?.catch(() => {}));
canvas.addEventListener('mousemove', ({ movementX, movementY, buttons }) => {
  if (document.pointerLockElement !== canvas && !buttons) return;
  room.turn(-movementX * RADIANS_A_PIXEL, -movementY * RADIANS_A_PIXEL);
});

function step() {
  const frame = room.update(keys | tapped);
  if (frame.steps > 0 || !frame.self) tapped = 0;
  return frame;
}
// A hidden tab has no frames, and a player who sends nothing hangs in mid-air.
room.on('snapshot', () => document.hidden && step());

function fitWindow() {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener('resize', fitWindow);
fitWindow();

const capsule = new THREE.CapsuleGeometry(0.4, 1).translate(0, 0.9, 0);
/** @type {THREE.Mesh<THREE.BufferGeometry, THREE.MeshLambertMaterial>[]} */
const figures = [];

/** @param {Other[]} others */
function placeFigures(others) {
  others.forEach(({ x, y, z, color }, i) => {
    if (!figures[i]) {
      figures[i] = new THREE.Mesh(capsule, new THREE.MeshLambertMaterial());
      scene.add(figures[i]);
    }
    figures[i].position.set(x, y, z);
    figures[i].material.color.set(color);
  });
  figures.forEach((figure, i) => (figure.visible = i < others.length));
}

const status = /** @type {HTMLElement} */ (document.querySelector('[role=status]'));

function showStatus() {
  const { state } = room.status();
  const help = `${room.players().length} playing. Click or drag to look; W A S D and Space to move.`;
  const text = state === 'playing' ? help : state;
  if (status.textContent !== text) status.textContent = text;
}

/** @type {LevelModel | undefined} */
let model;

renderer.setAnimationLoop(() => {
  const { level, self, others } = step();
  if (level && level !== model?.level) {
    model?.remove();
    model = new LevelModel(level, scene);
  }
  model?.update();
  placeFigures(others);
  if (self) {
    // The axes and angles are those of three.js already.
    camera.position.set(self.x, self.y + EYE_HEIGHT, self.z);
    camera.rotation.set(self.pitch, self.yaw, 0, 'YXZ');
  }
  showStatus();
  renderer.render(scene, camera);
});
