import { ColorManagement } from 'three';
import {
  bypass,
  cameraWorldMatrix,
  diffuseColor,
  expression,
  Fn,
  instanceIndex,
  min,
  modelWorldMatrixInverse,
  positionView,
  varying,
  vec2,
  vec3,
  vec4,
  vertexIndex,
} from 'three/tsl';
import { NodeMaterial, type Node, type NodeBuilder } from 'three/webgpu';
import type { Drawing } from '../../material.js';
import { BLEND_TABLE, type Blend } from '../../tables.js';
import { listRows, strideOf, type Row } from '../geometry.js';
import { blendOf, CASTER_STATE, isSoft, stateOf } from '../state.js';
import { uniformNode } from './inputs.js';
import { rowNodes } from './rows.js';
import { fogged, storedDepth, sunlight } from './scene.js';
import { Source, speaksWgsl, StageNode, type Builder, type Declaration } from './stage.js';

/** What a material depends on, beyond its drawing. @internal */
export interface Circumstances {
  /** Names all that it depends on. Materials with one key share one build. */
  readonly key: string;
  readonly isParallel: boolean;
  /** Its records are in a storage buffer. */
  readonly isStored: boolean;
}

/** The nodes of one build. */
interface Built {
  readonly clip: Node<'vec4'>;
  readonly inView: Node<'vec3'>;
  readonly shade: () => Node<'vec4'>;
}

/** three's own node has only x and y, and lines need w. */
const fragmentCoordinates = Fn((builder: NodeBuilder) =>
  expression((builder as Builder).getFragCoord().replace(/\.xy$/, ''), 'vec4'),
)();

/** The engine's shaders in place of a node material's vertex position and colour. All the rest is three's. @internal */
export class BatchMaterial extends NodeMaterial {
  /** It is being drawn to a shadow map. As a property, this is part of the key that three.js finds a build by. */
  casts = false;
  readonly #circumstances: Circumstances;
  readonly #sources: ReturnType<typeof Source.of>;
  readonly #state: ReturnType<typeof stateOf>;
  readonly #rows: readonly Row[];
  readonly #stride: number;
  readonly #blend: Blend;
  readonly #isSoft: boolean;
  readonly #refracts: boolean;
  #built: Built | undefined;

  constructor(drawing: Drawing, circumstances: Circumstances) {
    super();
    this.#circumstances = circumstances;
    this.#sources = Source.of(drawing);
    this.#state = { ...stateOf(drawing), polygonOffset: false };
    this.#rows = listRows(drawing);
    this.#stride = strideOf(drawing);
    this.#blend = blendOf(drawing);
    this.#isSoft = isSoft(drawing);
    this.#refracts = drawing.material.shader?.refracts ?? false;
    this.setValues(this.#state);
    // Another material could not place the vertices.
    this.allowOverride = false;
    this.premultipliedAlpha = true;
    // The renderer skips the uniforms of a material that has no node, for as long as its object stands still.
    this.colorNode = vec4(1);
  }

  /** `away` is the sign of depth that leads away from the light, or 0 after the shadow map is drawn. */
  setCasting(away: number): void {
    this.casts = away !== 0;
    this.setValues(this.casts ? CASTER_STATE : this.#state);
    this.polygonOffsetFactor = away * CASTER_STATE.polygonOffsetFactor;
    this.polygonOffsetUnits = away * CASTER_STATE.polygonOffsetUnits;
  }

  override customProgramCacheKey(): string {
    return `mote ${this.#circumstances.key} ${ColorManagement.enabled}`;
  }

  override setup(builder: NodeBuilder): void {
    this.#built = this.#build(builder as Builder);
    super.setup(builder);
  }

  override setupVertex(): Node {
    return (this.#built as Built).clip;
  }

  override setupPositionView(): Node {
    return (this.#built as Built).inView;
  }

  /** For a pass that keeps normals, and for a shadow's normal bias. */
  override setupNormal(): Node {
    return vec3(0, 0, 1);
  }

  override setupDiffuseColor(): void {
    diffuseColor.assign((this.#built as Built).shade());
    if (this.casts) diffuseColor.a.lessThan(0.5).discard();
  }

  override setupOutput(builder: NodeBuilder, shaded: Node): Node {
    const { fogNode } = builder as Builder;
    // The picture behind has been through the fog.
    if (this.casts || this.#refracts) return shaded;
    const color = shaded as Node<'vec4'>;
    const seen = fogNode ? fogged(color, fogNode, BLEND_TABLE[this.#blend].covers) : color;
    // The tint is the same, and alpha becomes how much it takes from the darkest channel.
    return this.#blend === 'multiply' ? seen.sub(min(seen.r, seen.g, seen.b, seen.a)) : seen;
  }

  #build(builder: Builder): Built {
    const nodes = new Map<string, Node>();
    const uniform = <Type>(name: string, type: string, length = 0) => {
      const node = nodes.get(name) ?? uniformNode({ name, type, length }, builder);
      nodes.set(name, node);
      return node as Node<Type>;
    };
    const isLogarithmic = builder.renderer.logarithmicDepthBuffer && !this.#circumstances.isParallel;
    const constants = { MOTE_LINEAR: ColorManagement.enabled, MOTE_LOG_DEPTH: isLogarithmic };
    const makeStage = (source: Source, statement: string, builtins: Record<string, [string, () => Node]>) => {
      const text = source.print(builder, constants);
      const stage = new StageNode(text, statement);
      for (const each of source.declarations) {
        if (each.qualifier === 'uniform') stage.give(each, uniform(each.name, each.type, each.length));
      }
      for (const [name, [type, node]] of Object.entries(builtins)) {
        if (speaksWgsl(builder) && text.includes(name)) stage.give({ name, type }, node());
      }
      return stage;
    };
    const after = <Type>(stage: StageNode, { name, type }: Pick<Declaration, 'name' | 'type'>) =>
      bypass(expression(name, type), stage) as unknown as Node<Type>;

    const vertex = makeStage(this.#sources.vertex, 'mote_place()', {
      gl_VertexID: ['int', () => vertexIndex],
      gl_InstanceID: ['int', () => instanceIndex],
    });
    // In WebGPU an attribute cannot reach beyond its own record, as those of a strip do.
    const fromStorage =
      this.#circumstances.isStored || (speaksWgsl(builder) && this.#rows.some(({ word }) => word < 0));
    for (const [{ name }, node] of rowNodes(this.#rows, this.#stride, fromStorage)) {
      vertex.give({ name, type: 'uvec4' }, node);
    }

    // From the projected place, since points and lines are widened after they are projected.
    const clip = after<'vec4'>(vertex, { name: 'gl_Position', type: 'vec4' });
    const z = after<'float'>(vertex, { name: 'v_depth', type: 'float' }).negate();
    const projection = uniform<'mat4'>('u_projection', 'mat4');
    const zoom = vec2(projection.mul(vec4(1, 0, 0, 0)).x, projection.mul(vec4(0, 1, 0, 0)).y);
    const inView = vec3(clip.xy.sub(projection.mul(vec4(0, 0, z, 1)).xy).div(zoom), z);

    // For nodes that read the geometry, as fog by height does.
    const inScene = vec3(cameraWorldMatrix.mul(vec4(inView, 1)));
    const attributes: Record<string, Node> = {
      position: modelWorldMatrixInverse.mul(vec4(inScene, 1)).xyz,
      normal: vec3(0, 0, 1),
    };
    builder.context.getAttribute = (name: string) => attributes[name] ?? null;
    builder.context.shadowPositionWorld = cameraWorldMatrix.mul(vec4(positionView, 1)).xyz;

    const shade = () => {
      const fragment = makeStage(this.#sources.fragment, 'o_color = mote_shade()', {
        gl_FragCoord: ['vec4', () => fragmentCoordinates],
      });
      for (const each of this.#sources.fragment.declarations) {
        if (each.qualifier !== 'in') continue;
        const passed = varying(after(vertex, each));
        fragment.give(each, each.isFlat ? passed.setInterpolation('flat', 'either') : passed);
      }
      const sun = this.casts ? undefined : sunlight(builder);
      if (sun) fragment.give({ name: 'mote_sunlight', type: 'float' }, sun);
      if (this.#isSoft && !this.casts && (builder.renderer.getRenderTarget()?.depthBuffer ?? builder.renderer.depth)) {
        const scale = isLogarithmic ? uniform<'float'>('u_log_depth', 'float') : undefined;
        fragment.give({ name: 'mote_stored_depth', type: 'float' }, storedDepth(builder, scale));
      }
      return after<'vec4'>(fragment, { name: 'o_color', type: 'vec4' });
    };
    return { clip, inView, shade };
  }
}
