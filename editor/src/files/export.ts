/** Stills and sprite sheets, as the view's camera sees the effect. */
import { strToU8 } from 'fflate';
import { MoteError, sheetMap } from 'mote-particles';
import { compileVisible } from '../state/compile';
import { useEditor } from '../state/editor';
import { usePlayback } from '../state/playback';
import { view } from '../view/current';
import { photograph, type Shoot } from '../view/photograph';
import { blobOf, bytesOf, download } from './browser';
import { fileStem } from './save';
import { zip } from './zip';

export interface Still {
  width: number;
  height: number;
  transparent: boolean;
}

export interface Sheet extends Still {
  columns: number;
  rows: number;
  start: number;
  duration: number;
}

export type Job = Pick<Shoot, 'onProgress'> & { signal: AbortSignal };

/** A side of the whole picture. */
export const mostPixels = 16384;

/** The view may be playing an older text, so the present one is compiled again. */
async function photographView(still: Still, times: number[], columns: number, job: Job): Promise<Blob> {
  const { parameters } = usePlayback.getState();
  const { effect } = await compileVisible().catch((error: unknown) => {
    throw error instanceof MoteError
      ? new Error(`line ${error.line} of the text has an error: ${error.reason}`)
      : error;
  });
  try {
    const preview = effect.preview();
    const camera = view.current?.camera ?? preview.camera;
    return await photograph({ ...still, ...job, effect, preview, parameters, camera, times, columns });
  } finally {
    effect.dispose();
  }
}

const stem = () => fileStem(useEditor.getState().project.name);

export async function exportStill(still: Still, job: Job): Promise<void> {
  const name = `${stem()}.png`;
  const picture = await photographView(still, [usePlayback.getState().time], 1, job);
  job.signal.throwIfAborted();
  download(name, picture);
}

/** The map names the picture, and a browser renames a download as it likes. So the two go in one ZIP. */
export async function exportSheet(sheet: Sheet, job: Job): Promise<void> {
  const { width, height, columns, rows, start, duration } = sheet;
  if (Math.max(width * columns, height * rows) > mostPixels) {
    throw new Error(
      `the sheet would be ${width * columns} × ${height * rows} pixels, and ${mostPixels} is the most a side`,
    );
  }
  const count = columns * rows;
  const times = Array.from({ length: count }, (_, cell) => start + (duration * cell) / count);
  const name = stem();
  const image = `${name}-sheet.png`;
  const map = sheetMap({ name, image, columns, rows, cellWidth: width, cellHeight: height, duration });
  const picture = await bytesOf(await photographView(sheet, times, columns, job));
  job.signal.throwIfAborted();
  const folder = new Map([[image, picture]]).set(`${name}-sheet.json`, strToU8(map));
  download(`${name}-sheet.zip`, blobOf(zip(folder), 'application/zip'));
}
