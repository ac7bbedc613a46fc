/** Drawing with WebGPU, which particles that are simulated there need. It is loaded only when it is asked for. */
import { WorldView } from 'mote-particles/webgpu';
import {
  acesFilmicToneMapping,
  agxToneMapping,
  float,
  int,
  ivec2,
  max,
  mix,
  neutralToneMapping,
  positionGeometry,
  screenCoordinate,
  sRGBTransferEOTF,
  sRGBTransferOETF,
  texture,
  textureSize,
  uniform,
  vec2,
  vec3,
  vec4,
} from 'three/tsl';
import {
  ColorManagement,
  LinearSRGBColorSpace,
  type Node,
  NodeMaterial,
  RenderTarget,
  Vector3,
  WebGPURenderer,
} from 'three/webgpu';
import type { Kit } from './kit';

type Light = Node<'vec3'>;
type Place = Node<'vec2'>;

function makeUniforms() {
  const blank = () => texture(new RenderTarget().texture);
  return {
    top: uniform(new Vector3()),
    bottom: uniform(new Vector3()),
    share: uniform(0),
    isLinear: uniform(0),
    u_source: blank(),
    u_glow: blank(),
    u_exposure: uniform(0),
    u_threshold: uniform(0),
    u_from_next: uniform(0),
    u_strength: uniform(0),
    u_tone_map: uniform(0),
  };
}

type Uniforms = ReturnType<typeof makeUniforms>;

function backdropOf({ top, bottom, share, isLinear }: Uniforms): Node<'vec4'> {
  const color = mix(bottom, top, positionGeometry.y.div(share).mul(0.5).add(0.5).clamp());
  return vec4(mix(color, sRGBTransferEOTF(color) as Light, isLinear), 1);
}

/** The sum of a square of texels, each times the taps of its column and its row. */
function filtered(taps: number[], texelAt: (x: number, y: number) => Light): Light {
  const terms = taps.flatMap((down, y) => taps.map((across, x) => texelAt(x, y).mul(across * down)));
  return terms.reduce((sum, term) => sum.add(term), vec3(0));
}

/** The passes of src/shader/drawing/finish.glsl, for an opaque picture. Its tone maps are three's own. */
function finishingOf(uniforms: Uniforms) {
  const { u_source: source, u_glow: glow, u_from_next: fromNext } = uniforms;
  const place = screenCoordinate.floor();
  const held = (picture: typeof source, at: Place) =>
    at.clamp(vec2(0), vec2(textureSize(picture, int(0)) as unknown as Node<'uvec2'>).sub(1));
  const exposed = (at: Place) => source.load(ivec2(at)).rgb.mul(uniforms.u_exposure).clamp(0, 65504);
  const glowing = (color: Light) => {
    const brightest = max(color.r, color.g, color.b);
    return color.mul(brightest.sub(uniforms.u_threshold).max(0).div(brightest.max(1e-12)));
  };
  const halved = filtered([1 / 8, 3 / 8, 3 / 8, 1 / 8], (x, y) => {
    const wanted = place.mul(2).add(vec2(x - 1, y - 1));
    const inside = held(source, wanted);
    return glowing(exposed(inside)).mul(wanted.distance(inside).oneMinus().max(0));
  });
  const doubled = filtered([1 / 16, 10 / 16, 5 / 16], (x, y) => {
    const toward = place.mod(2).mul(2).sub(1);
    return glow.load(
      ivec2(
        held(
          glow,
          place
            .div(2)
            .floor()
            .add(toward.mul(vec2(x - 1, y - 1))),
        ),
      ),
    ).rgb;
  });
  const own = exposed(place);
  const light = own.add(mix(glowing(own), doubled, fromNext).mul(uniforms.u_strength));
  const mapped = [acesFilmicToneMapping, agxToneMapping, neutralToneMapping].reduce<Light>(
    (other, map, index) =>
      mix(
        other,
        map(light, float(1)) as Light,
        uniforms.u_tone_map
          .sub(index + 1)
          .abs()
          .oneMinus()
          .max(0),
      ),
    light,
  );
  return {
    shrink: vec4(halved, 1),
    gather: vec4(doubled, 1).mul(fromNext),
    result: vec4(sRGBTransferOETF(mapped.clamp()) as Light, 1),
  };
}

function passOf(fragmentNode: Node): NodeMaterial {
  return Object.assign(new NodeMaterial(), { vertexNode: vec4(positionGeometry.xy, 0, 1), fragmentNode });
}

/** Rejects if the browser has no WebGPU. `onLost` hears why, if the device later stops. */
export async function webgpuKit(canvas: HTMLCanvasElement, onLost: (reason: string) => void): Promise<Kit> {
  const adapter =
    'gpu' in navigator ? await navigator.gpu.requestAdapter({ powerPreference: 'high-performance' }) : null;
  if (!adapter) throw new Error('this browser has no WebGPU');
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  const renderer = new WebGPURenderer({
    canvas,
    alpha: false,
    powerPreference: 'high-performance',
    requiredLimits: { maxBufferSize, maxStorageBufferBindingSize },
  });
  // Every pass writes what the canvas is to hold, so the renderer has nothing to convert.
  renderer.outputColorSpace = LinearSRGBColorSpace;
  renderer.autoClear = false;
  renderer.onDeviceLost = ({ message }) => onLost(message);
  await renderer.init();

  const uniforms = makeUniforms();
  const { shrink, gather, result } = finishingOf(uniforms);
  return {
    renderer,
    gpu: renderer,
    view: new WorldView(),
    uniforms,
    passes: {
      backdrop: passOf(backdropOf(uniforms)),
      shrink: passOf(shrink),
      gather: passOf(gather),
      result: passOf(result),
    },
    blending(isLinear, draw) {
      ColorManagement.enabled = isLinear;
      try {
        draw();
      } finally {
        ColorManagement.enabled = true;
      }
    },
  };
}
