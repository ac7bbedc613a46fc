/** Has the engine read one picture or mesh, so that the editor shows just what an effect gets. */
import { type Drawing, type MeshData, MoteError, type Pixels } from 'mote-particles';
import { type JsonObject, spell } from '../model/json';
import { compile } from './compile';
import { useEditor } from './editor';

/** Undefined if it cannot be read. The effect's own problems then say why. */
async function inspect<Result>(draw: JsonObject, read: (drawing: Drawing) => Result): Promise<Result | undefined> {
  let effect;
  try {
    effect = await compile(spell({ mote: 1, emitters: [{ draw }] }), useEditor.getState().project.files);
    return effect.drawings().map(read)[0];
  } catch (error) {
    if (error instanceof MoteError) return undefined;
    throw error;
  } finally {
    effect?.dispose();
  }
}

export function pixelsOf(texture: string): Promise<Pixels | undefined> {
  return inspect({ texture }, (drawing) => drawing.readTexture());
}

export function meshOf(mesh: string): Promise<MeshData | undefined> {
  return inspect({ type: 'mesh', mesh }, (drawing) => drawing.readMesh() ?? undefined);
}
