/** Where the selected module acts. A zone with no wire frame, as a mesh or an image, shows as a cloud of its points. */
import { MoteError, World } from 'mote-particles';
import { Vector3 } from 'three';
import { asList, at, type Json, sameWord, spell, startsWith, textAt } from '../model/json';
import { moduleAt, subjectOf } from '../model/modules';
import type { Definition } from '../model/schema';
import { shapeOf, spread, typical } from '../model/values';
import { compile } from '../state/compile';
import { useEditor } from '../state/editor';
import { usePlayback } from '../state/playback';
import { schema } from '../state/schema';
import { trace, traceMesh } from './tracings';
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

/** The preview's scene is all that a host would have here. */
async function outlineOfScene(effect: Json | undefined, scale: number): Promise<Outline | undefined> {
  const scene = textAt(effect, 'preview', 'scene');
  const strips = scene === undefined ? undefined : await traceMesh(scene);
  const segments = wiresOf('scene', { vectors: {}, points: [], closed: false, scale }, strips);
  return segments.length > 0 ? { name: 'scene', segments, dots: [], local: false } : undefined;
}

/** `scale` is a length that suits the view, for shapes that have no size. */
export async function outlineOfSelection(scale: number): Promise<Outline | undefined> {
  const { parsed, selection } = useEditor.getState();
  const effect = parsed?.value;
  if (startsWith(selection, ['preview', 'scene'])) return outlineOfScene(effect, scale);
  const module = sameWord(selection[2], 'draw') ? undefined : moduleAt(schema(), effect, selection);
  if (!module) return undefined;
  const { path, value, definition } = subjectOf(schema(), module);
  const scene = ['host', 'shelter', 'body'].includes(definition.type) && (await outlineOfScene(effect, scale));
  if (scene) return scene;

  const isZone = sameWord(path.at(-1), 'zone');
  const measures = await measure(value, definition, scale);
  const traced = isZone ? undefined : await trace(definition.type, value, measures.vectors.size);
  const segments = wiresOf(definition.type, measures, traced);
  const dots = segments.length === 0 && isZone && value !== undefined ? await sample(value, cloudSize) : [];
  const usualSpace = module.definition.fields.find(({ key }) => key === 'space')?.default;
  const local = sameWord(textAt(module.value, 'space') ?? textAt(usualSpace), 'local');
  return segments.length + dots.length > 0 ? { name: definition.type, segments, dots, local } : undefined;
}
