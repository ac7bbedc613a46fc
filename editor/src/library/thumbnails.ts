/** Pictures of the user's effects. They are drawn while the gallery is open, so that editing costs nothing more. */
import { MoteError } from 'mote-particles';
import { dataUri } from '../files/browser';
import { type Step, textOf } from '../model/history';
import { compile } from '../state/compile';
import { photograph } from '../view/photograph';
import { readThumbnail, writeThumbnail } from './database';
import { keeperOf } from './library';

const size = { width: 320, height: 180 };

/** Undefined if the effect has errors. */
async function draw(step: Step): Promise<string | undefined> {
  let effect;
  try {
    effect = await compile(textOf(step), step.files);
    const preview = effect.preview();
    const take = { effect, preview, parameters: {}, camera: preview.camera };
    return await dataUri(await photograph({ ...take, ...size, transparent: false, times: [preview.time], columns: 1 }));
  } catch (error) {
    if (error instanceof MoteError) return undefined;
    throw error;
  } finally {
    effect?.dispose();
  }
}

/** Each takes a WebGL context, of which a page has few, so they are drawn one by one. */
let drawing: Promise<unknown> = Promise.resolve();

/** Shows the stored thumbnail, and then a new one unless that was of this `look`. An effect with errors keeps its last. */
export async function showThumbnail(
  id: string,
  look: string,
  signal: AbortSignal,
  show: (uri: string | undefined) => void,
): Promise<void> {
  const stored = await readThumbnail(id);
  show(stored?.uri);
  if (stored?.look === look) return;
  const turn = drawing.then(async () => {
    const keeper = signal.aborted ? undefined : await keeperOf(id);
    if (!keeper) return;
    const uri = (await draw(keeper.work.present)) ?? stored?.uri;
    if (signal.aborted) return;
    show(uri);
    await writeThumbnail(id, { look, uri });
  });
  drawing = turn.catch(() => undefined);
  await turn;
}
