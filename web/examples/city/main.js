// Rain and snow over a small city, stopping at its roofs. The sliders set the effects' parameters while they play.

import { Effect } from 'mote-particles';
import { Particles } from 'mote-particles/three';
import { PerspectiveCamera, Timer, WebGLRenderer } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { makeCity } from './city.js';

const renderer = new WebGLRenderer({ antialias: true });
document.body.append(renderer.domElement);
const { scene, town } = makeCity();
const camera = new PerspectiveCamera(55, 1, 0.3, 600);
camera.position.set(2, 9, 62);
const orbit = new OrbitControls(camera, renderer.domElement);
orbit.target.set(-4, 9, 0);
orbit.maxPolarAngle = Math.PI / 2;

function resize() {
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}

const rain = new Particles(await Effect.load(new URL('./rain.mote.json', import.meta.url)), { obstacles: [town] });
const snow = new Particles(await Effect.load(new URL('./snow.mote.json', import.meta.url)), { obstacles: [town] });
scene.add(rain, snow);

const { weather, intensity, wind, count } = document.forms[0].elements;

function applyControls() {
  for (const [name, particles] of Object.entries({ rain, snow })) {
    particles.instance.set('intensity', [name, 'both'].includes(weather.value) ? intensity.valueAsNumber : 0);
    particles.instance.set('wind', wind.valueAsNumber);
  }
}

addEventListener('resize', resize);
addEventListener('input', applyControls);
resize();
applyControls();

const timer = new Timer();
renderer.setAnimationLoop(() => {
  const dt = timer.update().getDelta();
  orbit.update();
  rain.step(dt, camera);
  snow.step(dt, camera);
  renderer.render(scene, camera);
  count.value = (rain.world.stats().particles + snow.world.stats().particles).toLocaleString();
});
