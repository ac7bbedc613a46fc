/** Where the selected module acts. A shape with no wire frame, as a mesh or a new zone, shows as a cloud of its points. */
import { MoteError, World } from 'mote-particles';
import { Vector3 } from 'three';
import { asList, at, type Json, type Path, sameWord, spell, textAt } from '../model/json';
import { type Definition, memberOf } from '../model/schema';
import { shapeOf, spread, typical } from '../model/values';
import { modulePaths } from '../model/visibility';
import { compile } from '../state/compile';
import { useEditor } from '../state/editor';
import { usePlayback } from '../state/playback';
import { schema } from '../state/schema';
import { type Measures, wiresOf } from './wires';

export interface Outline {
  /** The shape's type. */
  name: string;
  segments: Vector3[];
  dots: Vector3[];
  /** It moves with the instance, as all but colliders do unless their `space` says otherwise. */
  local: boolean;
}

const cloudSize = 3000;

/** Has the engine bear particles in the zone, which is the one way to know what a zone or a formula comes to. */
async function sample(zone: Json, count: number): Promise<Vector3[]> {
  const { parsed, project } = useEditor.getState();
  const emitter = { name: 'probe', emit: { bursts: [{ time: 0, count }] }, init: [{ type: 'position', zone }] };
  const text = spell({ mote: 1, parameters: at(parsed?.value, 'parameters') ?? {}, emitters: [emitter] });
  const world = new World();
  try {
    const effect = await compile(text, project.files);
    const positions = world.play(effect, { parameters: usePlayback.getState().parameters }).read('probe', 'position');
    effect.dispose();
    return Array.from({ length: positions.length / 3 }, (_, index) => new Vector3().fromArray(positions, index * 3));
  } catch (error) {
    // A formula may need a real particle, as `parent.size` does.
    if (error instanceof MoteError) return [];
    throw error;
  } finally {
    world.dispose();
  }
}

async function evaluate(value: Json, kind: string): Promise<Vector3> {
  const isComputed = ['formula', 'components'].includes(shapeOf(value));
  const [computed] = isComputed ? await sample({ type: 'point', center: value }, 1) : [];
  return computed ?? new Vector3().fromArray(spread(typical(value, { kind, default: 0 }), 3));
}

async function measure(shape: Json | undefined, { fields }: Definition, scale: number): Promise<Measures> {
  const vectors: Measures['vectors'] = {};
  for (const field of fields) {
    const value = at(shape, field.key) ?? field.default;
    if (field.forms && value !== undefined) vectors[field.key] = await evaluate(value, field.kind);
  }
  const points = await Promise.all(asList(at(shape, 'points')).map((point) => evaluate(point, 'vector')));
  return { vectors, points, closed: at(shape, 'closed') === true, scale };
}

function selectedModule(effect: Json | undefined, selection: Path) {
  const field = schema()
    .definition('emitter')
    .fields.find(({ key, kind }) => kind === 'modules' && sameWord(key, selection[2]));
  const path = field && modulePaths(effect, selection.slice(0, 3)).find((other) => other[3] === selection[3]);
  const module = path && at(effect, ...path);
  return { module, definition: module ? memberOf(schema().family(field.target), module) : undefined };
}

/** `scale` is a length that suits the view, for shapes that have no size. */
export async function outlineOfSelection(scale: number): Promise<Outline | undefined> {
  const { parsed, selection } = useEditor.getState();
  const { module, definition } = selectedModule(parsed?.value, selection);
  const field = definition?.fields.find(({ kind }) => kind === 'module');
  const shape = field ? at(module, field.key) : module;
  const member = field ? memberOf(schema().family(field.target), shape) : definition;
  if (!member || shape === undefined) return undefined;

  const segments = wiresOf(member.type, await measure(shape, member, scale)) ?? [];
  const dots = segments.length === 0 && field?.target === 'zone' ? await sample(shape, cloudSize) : [];
  const space = textAt(module, 'space') ?? textAt(definition?.fields.find(({ key }) => key === 'space')?.default);
  return segments.length + dots.length > 0
    ? { name: member.type, segments, dots, local: sameWord(space, 'local') }
    : undefined;
}
