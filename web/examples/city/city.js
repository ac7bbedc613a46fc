// Blocks of lit windows at dusk, in metres. Nothing here concerns particles.

import * as THREE from 'three';

const BLOCK = 32;
const STREET = 14;
const STOREY = 3;
const WINDOWS = 32; // across and up the facade's texture
const HAZE = '#2a3550';

function paint(size, draw) {
  const canvas = Object.assign(document.createElement('canvas'), { width: size, height: size });
  draw(canvas.getContext('2d'));
  const texture = new THREE.CanvasTexture(canvas);
  texture.colorSpace = THREE.SRGBColorSpace;
  texture.wrapS = texture.wrapT = THREE.RepeatWrapping;
  texture.anisotropy = 4;
  return texture;
}

function paintWindows(context) {
  context.fillRect(0, 0, 16 * WINDOWS, 16 * WINDOWS);
  for (let cell = 0; cell < WINDOWS * WINDOWS; cell++) {
    const lit = THREE.MathUtils.seededRandom() < 0.3;
    const glow = THREE.MathUtils.seededRandom();
    context.fillStyle = lit ? `hsl(${30 + 15 * glow} 80% ${35 + 35 * glow}%)` : '#161e30';
    context.fillRect((cell % WINDOWS) * 16 + 4, Math.floor(cell / WINDOWS) * 16 + 4, 8, 8);
  }
}

/** One block's ground, eight texels a metre: streets along its edges, and a pool of lamplight at each corner. */
function paintStreets(context) {
  context.scale(8, 8);
  context.fillStyle = '#151a26';
  context.fillRect(0, 0, BLOCK, BLOCK);
  context.fillStyle = '#272e3e';
  const kerb = STREET / 2 - 2.5;
  context.fillRect(kerb, kerb, BLOCK - 2 * kerb, BLOCK - 2 * kerb);
  context.fillStyle = '#6f7482';
  for (let along = kerb + 2; along < BLOCK - kerb - 2; along += 4.3) {
    context.fillRect(along, 0, 2, 0.2);
    context.fillRect(0, along, 0.2, 2);
  }
  for (const [x, y] of lampPlaces()) {
    const pool = context.createRadialGradient(x, y, 0, x, y, 5);
    pool.addColorStop(0, '#ffc98a80');
    pool.addColorStop(1, '#ffc98a00');
    context.fillStyle = pool;
    context.fillRect(0, 0, BLOCK, BLOCK);
  }
}

function lampPlaces() {
  const sides = [STREET / 2 - 2, BLOCK - STREET / 2 + 2];
  return sides.flatMap((x) => sides.map((z) => [x, z]));
}

function makeBuilding(wall, roof) {
  const side = BLOCK - STREET;
  const storeys = 3 + Math.floor(14 * THREE.MathUtils.seededRandom() ** 2);
  const geometry = new THREE.BoxGeometry(side, storeys * STOREY, side).translate(0, (storeys * STOREY) / 2, 0);
  const shift = Math.floor(WINDOWS * THREE.MathUtils.seededRandom());
  const { uv } = geometry.attributes;
  for (let i = 0; i < uv.count; i++) {
    uv.setXY(i, (shift + uv.getX(i) * 8) / WINDOWS, (7 * shift + uv.getY(i) * storeys) / WINDOWS);
  }
  return new THREE.Mesh(geometry, [wall, wall, roof, roof, wall, wall]);
}

function makeLamp() {
  const post = new THREE.Mesh(
    new THREE.CylinderGeometry(0.07, 0.1, 5, 6),
    new THREE.MeshBasicMaterial({ color: '#0c0f18' }),
  );
  const globe = new THREE.Mesh(
    new THREE.SphereGeometry(0.25, 10, 6),
    new THREE.MeshBasicMaterial({ color: '#ffe6bd' }),
  );
  post.position.y = 2.5;
  globe.position.y = 5.1;
  return new THREE.Group().add(post, globe);
}

/** A roof on four posts, with dry ground under it. */
function makeCanopy(material) {
  const canopy = new THREE.Group().add(new THREE.Mesh(new THREE.BoxGeometry(12, 0.3, 9), material).translateY(4));
  const post = new THREE.BoxGeometry(0.25, 4, 0.25).translate(0, 2, 0);
  for (const x of [-5.7, 5.7]) {
    for (const z of [-4.2, 4.2]) canopy.add(new THREE.Mesh(post, material).translateX(x).translateZ(z));
  }
  return canopy;
}

/** Returns the scene, and the group in it that holds all that is solid. */
export function makeCity() {
  THREE.MathUtils.seededRandom(5);
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(HAZE);
  scene.fog = new THREE.FogExp2(HAZE, 0.009);
  const moon = new THREE.DirectionalLight('#9db4e8', 1.2);
  moon.position.set(3, 4, 1);
  scene.add(moon, new THREE.HemisphereLight('#8ea2d0', '#5a4634', 1));

  const streets = paint(8 * BLOCK, paintStreets);
  streets.repeat.set(40, 40);
  const ground = new THREE.PlaneGeometry(40 * BLOCK, 40 * BLOCK).rotateX(-Math.PI / 2);
  const town = new THREE.Group();
  scene.add(town);
  town.add(new THREE.Mesh(ground, new THREE.MeshBasicMaterial({ map: streets })));

  const emissiveMap = paint(16 * WINDOWS, paintWindows);
  const wall = new THREE.MeshLambertMaterial({ color: '#4a5266', emissive: '#ffffff', emissiveMap });
  const roof = new THREE.MeshLambertMaterial({ color: '#39404f' });
  const lamp = makeLamp();
  for (let column = -3; column < 3; column++) {
    for (let row = -4; row < 2; row++) {
      const block = new THREE.Group();
      block.position.set(column * BLOCK, 0, row * BLOCK);
      for (const [x, z] of lampPlaces()) block.add(lamp.clone().translateX(x).translateZ(z));
      // The nearest blocks are an open square, to look out from.
      if (row < 1)
        block.add(
          makeBuilding(wall, roof)
            .translateX(BLOCK / 2)
            .translateZ(BLOCK / 2),
        );
      town.add(block);
    }
  }
  town.add(makeCanopy(roof).translateX(-14).translateZ(35));
  return { scene, town };
}
