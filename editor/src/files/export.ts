/** Stills and sprite sheets, as the view's camera sees the effect. */
import { useEditor } from '../state/editor';
import { usePlayback } from '../state/playback';
import { view } from '../view/current';
import { photograph } from '../view/photograph';
import { download } from './browser';
import { stemOf } from './save';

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

/** A side of the whole picture. */
const mostPixels = 16384;

async function photographView(still: Still, times: number[], columns: number): Promise<Blob> {
  const { show, parameters } = usePlayback.getState();
  if (!show) throw new Error('the effect has errors');
  const camera = view.current?.camera ?? show.preview.camera;
  return photograph({ ...show, ...still, parameters, camera, times, columns });
}

const stem = () => stemOf(useEditor.getState().project.name);

export async function exportStill(still: Still): Promise<void> {
  download(`${stem()}.png`, await photographView(still, [usePlayback.getState().time], 1));
}

/** TexturePacker's JSON hash, which game engines read. */
function describeSheet({ width: w, height: h, columns, rows, duration }: Sheet, image: string): string {
  const count = columns * rows;
  const frames = Array.from({ length: count }, (_, cell): [string, object] => [
    `${stem()}-${String(cell).padStart(4, '0')}.png`,
    {
      frame: { x: (cell % columns) * w, y: Math.floor(cell / columns) * h, w, h },
      rotated: false,
      trimmed: false,
      spriteSourceSize: { x: 0, y: 0, w, h },
      sourceSize: { w, h },
      duration: Math.round((1000 * duration) / count),
    },
  ]);
  const meta = { app: 'Mote', image, format: 'RGBA8888', size: { w: w * columns, h: h * rows }, scale: '1' };
  return JSON.stringify({ frames: Object.fromEntries(frames), meta }, null, 2);
}

export async function exportSheet(sheet: Sheet): Promise<void> {
  const { width, height, columns, rows, start, duration } = sheet;
  if (Math.max(width * columns, height * rows) > mostPixels) {
    throw new Error(
      `the sheet would be ${width * columns} x ${height * rows} pixels, and ${mostPixels} is the most a side`,
    );
  }
  const count = columns * rows;
  const times = Array.from({ length: count }, (_, cell) => start + (duration * cell) / count);
  const image = `${stem()}-sheet.png`;
  download(image, await photographView(sheet, times, columns));
  download(`${stem()}-sheet.json`, new Blob([describeSheet(sheet, image)], { type: 'application/json' }));
}
