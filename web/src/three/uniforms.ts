// What the engine's shaders are told for one draw. geometry/bindings.h says what each uniform means.

import { Matrix4, Vector2, Vector3, type Camera, type IUniform, type PerspectiveCamera, type Texture } from 'three';
import type { Frame } from '../frame.js';
import type { Drawing } from '../material.js';
import { BLEND_TABLE, MATERIAL_UNIFORMS, type MaterialMembers } from '../tables.js';
import type { SheetTexture } from './textures.js';

type MemberUniforms = Record<(typeof MATERIAL_UNIFORMS)[number][0], { value: MaterialMembers[keyof MaterialMembers] }>;

const MOST_MAPS = 8;

/** The material's own texture comes first, and then its maps. @internal */
export const textureName = (index: number): string => (index ? `u_map${index - 1}` : 'u_texture');

/** @internal */
export function makeUniforms() {
  const number = () => ({ value: 0 });
  const pair = () => ({ value: new Vector2() });
  const texture = () => ({ value: null as Texture | null });
  return {
    u_view: { value: new Matrix4() },
    u_projection: { value: new Matrix4() },
    u_viewport: pair(),
    u_target_size: pair(),
    u_depth_to_clip: pair(),
    u_log_depth: number(),
    u_picture_down: number(),
    u_fog_color: { value: new Vector3() },
    u_fog: { value: new Vector3() },
    u_sheets: { value: new Float32Array(4 * (1 + MOST_MAPS)) },
    u_surroundings: { value: null as Float32Array | null },
    u_scene_depth: texture(),
    u_scene_color: texture(),
    u_blend: number(),
    u_to_scene: { value: new Matrix4() },
    ...(Object.fromEntries(Array.from({ length: 1 + MOST_MAPS }, (_, map) => [textureName(map), texture()])) as object),
    ...(Object.fromEntries(MATERIAL_UNIFORMS.map(([name]) => [name, number()])) as MemberUniforms),
  };
}

/** @internal */
export type Uniforms = ReturnType<typeof makeUniforms>;

/** What is drawn. @internal */
export interface Subject {
  readonly drawing: Drawing;
  readonly frame: Pick<Frame, 'lighting' | 'surroundings'>;
  readonly textures: readonly SheetTexture[];
  /** From the records' space to the scene's. */
  readonly toScene: Matrix4;
}

/** What it is drawn into. Sizes are in pixels. @internal */
export interface Picture {
  readonly camera: Camera;
  readonly viewport: { readonly width: number; readonly height: number };
  readonly target: { readonly width: number; readonly height: number };
  /** The share of the viewport's height that counts as the picture. */
  readonly share: number;
  /** The target's first row is its top. */
  readonly startsAtTop: boolean;
  /** Depth in clip space runs between 0 and 1, and not from -1 to 1. */
  readonly clipsAtZero: boolean;
  readonly hasDepth: boolean;
}

/** Sets all but the scene's textures. @internal */
export function fillUniforms(uniforms: Uniforms, subject: Subject, picture: Picture): void {
  const { drawing, frame, textures, toScene } = subject;
  const { camera, viewport, target, share } = picture;
  const { material } = drawing;

  uniforms.u_to_scene.value = toScene;
  uniforms.u_view.value.multiplyMatrices(camera.matrixWorldInverse, toScene);
  // The renderer may yet reverse this matrix in place, before it uploads the uniforms.
  uniforms.u_projection.value = camera.projectionMatrix;
  // A renderer whose size was never set draws to its whole canvas, and tells of an empty viewport.
  uniforms.u_viewport.value.set(viewport.width || target.width, viewport.height || target.height);
  uniforms.u_target_size.value.set(target.width, target.height);
  uniforms.u_depth_to_clip.value.fromArray(picture.clipsAtZero ? [1, 0] : [2, -1]);
  uniforms.u_log_depth.value = 1 / Math.log2(1 + ((camera as Partial<PerspectiveCamera>).far ?? 1));
  uniforms.u_picture_down.value =
    Math.sign(camera.projectionMatrix.elements[5]) * (picture.startsAtTop ? share : -share);

  const { color, near, far, density } = frame.lighting.fog;
  uniforms.u_fog_color.value.fromArray(color);
  uniforms.u_fog.value.set(near, far, density);
  uniforms.u_surroundings.value = frame.surroundings;

  for (const [index, texture] of textures.entries()) {
    ((uniforms as Record<string, IUniform>)[textureName(index)] as IUniform).value = texture;
    uniforms.u_sheets.value.set(texture.sheet, 4 * index);
  }
  uniforms.u_blend.value = BLEND_TABLE[material.blend].number;
  for (const [uniform, member] of MATERIAL_UNIFORMS) uniforms[uniform].value = material[member];
  if (!picture.hasDepth) uniforms.u_softness.value = 0;
  uniforms.u_reference_height.value = material.referenceHeight / share;
}
