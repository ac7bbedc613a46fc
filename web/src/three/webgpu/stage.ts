// Puts one stage of the engine's shaders into three's node system, which alone may declare inputs, outputs and uniforms.
// So the stage's own become global variables, which nodes are assigned to, and its textures and arrays take the names
// that three gives them. The text is WGSL, or GLSL where WebGPURenderer has fallen back to WebGL 2.

import { code } from 'three/tsl';
import { Node, type NodeBuilder } from 'three/webgpu';
import type { Drawing } from '../../material.js';

/** What the type declarations of three.js leave out. @internal */
export interface Builder extends NodeBuilder {
  context: Record<string, unknown>;
  lightsNode: { getLights(): import('three').Light[] };
  fogNode: Node | null;
  getType(type: string): string;
  getFragCoord(): string;
  getNodeProperties(node: Node): Record<string, unknown>;
  addLineFlowCode(line: string): void;
}

/** An input, output or uniform. `type` is GLSL's, and so mostly three's too. @internal */
export interface Declaration {
  readonly qualifier: 'in' | 'out' | 'uniform';
  readonly type: string;
  readonly name: string;
  readonly isFlat: boolean;
  /** Of an array; else 0. */
  readonly length: number;
}

const GLSL_DECLARATION = /^(?:layout\(.*?\) )?(flat )?(in|out|uniform) (\w+) (\w+)(?:\[(\d+)\])?;/gm;
const WGSL_BINDING = /^struct uniform_block \{[^}]*\}|^@group.*|\buniforms\./gm;

const isBound = ({ type, length }: Declaration): boolean => length > 0 || type.startsWith('sampler');

/** @internal */
export const speaksWgsl = ({ renderer }: Pick<NodeBuilder, 'renderer'>): boolean =>
  'isWebGPUBackend' in renderer.backend;

/** One stage's text in both languages, read while its drawing still exists. @internal */
export class Source {
  readonly declarations: readonly Declaration[];
  readonly #glsl: string;
  readonly #wgsl: string;

  constructor(glsl: string, wgsl: string) {
    const all = [...glsl.matchAll(GLSL_DECLARATION)].map(
      ([, flat, qualifier, type, name, length]) =>
        ({ qualifier, type, name, isFlat: Boolean(flat), length: Number(length ?? 0) }) as Declaration,
    );
    this.#glsl = glsl.replace(GLSL_DECLARATION, '');
    this.#wgsl = wgsl.replace(WGSL_BINDING, '');
    const words = new Set(this.#glsl.match(/\w+/g));
    this.declarations = all.filter(({ qualifier, name }) => qualifier !== 'uniform' || words.has(name));
  }

  static of(drawing: Drawing): Record<'vertex' | 'fragment', Source> {
    const read = (language: 'glsl-es' | 'wgsl') =>
      drawing.readShaders({ language, variant: drawing.variant, isPart: true });
    const [glsl, wgsl] = [read('glsl-es'), read('wgsl')];
    return { vertex: new Source(glsl.vertex, wgsl.vertex), fragment: new Source(glsl.fragment, wgsl.fragment) };
  }

  /** The text with no bindings, after these constants. */
  print(builder: Builder, constants: Readonly<Record<string, boolean>>): string {
    const wgsl = speaksWgsl(builder);
    const lines = Object.entries(constants).map(([name, value]) => `const ${wgsl ? '' : 'bool '}${name} = ${value};`);
    for (const declaration of this.declarations) {
      const { qualifier, type, name } = declaration;
      if (isBound(declaration)) continue;
      if (!wgsl) lines.push(`${type} ${name};`);
      else if (qualifier === 'uniform') lines.push(`var<private> ${name}: ${builder.getType(type)};`);
    }
    return [...lines, wgsl ? this.#wgsl : this.#glsl].join('\n');
  }
}

/** The stage's variable for a vertex input must not have the attribute's own name. */
const rename = (text: string): string => text.replace(/\ba_row/g, 'mote_row');

/**
 * Runs a stage once, wherever it is first needed. It serves one build of one material.
 * @internal
 */
export class StageNode extends Node {
  /** What the stage reads, by its name there. */
  readonly #given = new Map<string, { node: Node; type: string }>();
  readonly #bound = new Map<string, Node>();
  readonly #text: string;
  readonly #statement: string;
  #hasRun = false;

  constructor(text: string, statement: string) {
    super('void');
    this.#text = text;
    this.#statement = statement;
  }

  give(variable: Pick<Declaration, 'name' | 'type'> | Declaration, node: Node): void {
    if ('length' in variable && isBound(variable)) this.#bound.set(variable.name, node);
    else this.#given.set(variable.name, { node, type: variable.type });
  }

  override setup(builder: NodeBuilder): null {
    const properties = (builder as Builder).getNodeProperties(this);
    for (const [name, { node }] of this.#given) properties[name] = node;
    for (const [name, node] of this.#bound) properties[name] = node;
    return null;
  }

  // three.js takes a method with one parameter for a node whose result it may remember.
  // eslint-disable-next-line @typescript-eslint/no-unused-vars
  override generate(builder: NodeBuilder, _output?: string | null): string {
    if (this.#hasRun) return '';
    this.#hasRun = true;
    let text = this.#text;
    for (const [name, node] of this.#bound) {
      text = text.replace(new RegExp(`\\b${name}(?=_sampler\\b|\\b)`, 'g'), node.build(builder, 'property') as string);
    }
    code(rename(text)).build(builder);
    const lines = [...this.#given].map(
      ([name, { node, type }]) => `${rename(name)} = ${node.build(builder, type) as string}`,
    );
    for (const line of [...lines, this.#statement]) (builder as Builder).addLineFlowCode(line);
    return '';
  }
}
