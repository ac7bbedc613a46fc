// Finds a three.js scene's lights, and describes them as the engine's ambient light, sun and point lights.

import {
  Color,
  MathUtils,
  Vector3,
  type Camera,
  type DirectionalLight,
  type HemisphereLight,
  type Light,
  type Matrix4,
  type Object3D,
  type PointLight,
  type Scene,
  type SpotLight,
} from 'three';
import type { LightingOptions, PointLight as MotePointLight } from '../lighting.js';
import type { Vector } from '../types.js';
import { meanLightOf } from './environment.js';

/** How many point lights a frame holds. @internal */
export const MOST_POINT_LIGHTS = 8;

/** A directional light that is not the sun becomes a point light this far away. */
const FAR_AWAY = 1e6;
/** The range of a light that has none. */
const ENDLESS = 1e9;

const surveys = new WeakMap<Object3D, { readonly lights: Light[]; readonly readers: Set<object> }>();

/** @internal */
export function rootOf(object: Object3D): Object3D {
  return object.parent ? rootOf(object.parent) : object;
}

/**
 * The lights of the scene that `object` is in. All the particles in one render share one walk of the scene. When an
 * object asks a second time, a new render has begun, so the scene is walked again.
 * @internal
 */
export function findLights(object: Object3D, camera: Camera): Light[] {
  const root = rootOf(object);
  let survey = surveys.get(root);
  if (!survey || survey.readers.has(object)) {
    const lights: Light[] = [];
    root.traverseVisible((each) => 'isLight' in each && lights.push(each as Light));
    surveys.set(root, (survey = { lights, readers: new Set() }));
    queueMicrotask(() => surveys.delete(root));
  }
  survey.readers.add(object);
  return survey.lights.filter((light) => light.layers.test(camera.layers));
}

/** The `count` lights that matter most from `eye`, by about how much of the picture each brightens and how strongly. @internal */
export function mostNoticeable(lights: MotePointLight[], eye: Vector, count: number): MotePointLight[] {
  const rank = ({ position, range, color, inverseSquare }: MotePointLight) => {
    const squared = (position[0] - eye[0]) ** 2 + (position[1] - eye[1]) ** 2 + (position[2] - eye[2]) ** 2;
    const reach = inverseSquare ? Math.min(range * range, 1) : range * range;
    return ((color[0] + color[1] + color[2]) * reach) / (reach + squared);
  };
  return lights
    .map((light) => ({ light, rank: rank(light) }))
    .filter(({ rank }) => rank > 0)
    .sort((a, b) => b.rank - a.rank)
    .slice(0, count)
    .map(({ light }) => light);
}

/** @internal */
export const isSunlike = (light: Light): boolean => 'isDirectionalLight' in light || 'isSunLight' in light;

const placeOf = (object: Object3D): Vector3 => new Vector3().setFromMatrixPosition(object.matrixWorld);
const brightness = ({ color, intensity }: Light): number => (color.r + color.g + color.b) * intensity;

/** A white surface of three's gives back the light that falls on it divided by pi. */
function lightOf({ color, intensity }: Pick<Light, 'color' | 'intensity'>, share = 1): Color {
  return color.clone().multiplyScalar((intensity * share) / Math.PI);
}

function wayTo(light: Light): Vector3 {
  const { target } = light as Partial<DirectionalLight>;
  return (target ? placeOf(light).sub(placeOf(target)) : placeOf(light)).normalize();
}

function ambientOf(light: Light): Color | undefined {
  if ('isAmbientLight' in light) return lightOf(light);
  const { color, intensity } = light;
  if (!('isHemisphereLight' in light)) return undefined;
  return lightOf({ color: color.clone().add((light as HemisphereLight).groundColor), intensity }, 0.5);
}

/** The engine has no cones, so a spot light shines on all the particles as it does on the place `at`. */
function coneShare(light: Light, at: Vector3): number {
  if (!('isSpotLight' in light)) return 1;
  const { angle, penumbra } = light as SpotLight;
  const cosine = placeOf(light).sub(at).normalize().dot(wayTo(light));
  return MathUtils.smoothstep(cosine, Math.cos(angle), Math.cos(angle * (1 - penumbra)));
}

const toVector = ({ r, g, b }: Color): Vector => [r, g, b];

/** @internal */
export interface SceneLight {
  readonly lighting: LightingOptions;
  readonly sun: Light | undefined;
}

/**
 * The light round `object`, in the space that `toWorld` leads to; `undefined` if its scene has none. `own` are the lamps of
 * the world's `light` draws. The engine adds those to the frame itself, so they are left out, and room is kept for them.
 * @internal
 */
export function measureLight(
  object: Object3D,
  all: readonly Light[],
  own: readonly Object3D[],
  camera: Camera,
  toWorld: Matrix4,
): SceneLight | undefined {
  const lights = all.filter((light) => !own.includes(light));
  const root = rootOf(object);
  const { environment, environmentIntensity = 0 } = root as Partial<Scene>;
  if (!environment && lights.every((light) => light.userData.isMoteLight)) return undefined;

  const ambient = environment
    ? meanLightOf(environment, root).multiplyScalar(environmentIntensity)
    : new Color(0, 0, 0);
  const suns = lights.filter(isSunlike);
  const casters = suns.filter((light) => light.castShadow);
  const sun =
    casters.find((light) => 'isSunLight' in light) ??
    casters[0] ??
    suns.sort((a, b) => brightness(b) - brightness(a))[0];
  const at = placeOf(object);
  const points: MotePointLight[] = [];
  for (const light of lights) {
    const everywhere = ambientOf(light);
    if (everywhere) ambient.add(everywhere);
    if (light === sun || !(isSunlike(light) || 'decay' in light)) continue;
    const { distance = 0, decay = 0 } = light as Partial<PointLight>;
    const place = isSunlike(light) ? wayTo(light).multiplyScalar(FAR_AWAY).add(at) : placeOf(light);
    points.push({
      position: place.applyMatrix4(toWorld).toArray(),
      range: distance || ENDLESS,
      color: toVector(lightOf(light, coneShare(light, at))),
      inverseSquare: decay >= 1,
    });
  }
  const eye = placeOf(camera).applyMatrix4(toWorld).toArray();
  const direction = sun && wayTo(sun).transformDirection(toWorld);
  return {
    sun,
    lighting: {
      ambient: toVector(ambient),
      sun:
        sun && direction?.length()
          ? { direction: direction.toArray(), color: toVector(lightOf(sun)) }
          : { direction: [0, 1, 0], color: [0, 0, 0] },
      points: mostNoticeable(points, eye, Math.max(MOST_POINT_LIGHTS - own.length, 0)),
    },
  };
}
