import { call } from './engine.js';

/** A sprite sheet, whose cells run row by row from the top left. */
export interface SheetLayout {
  /** The animation's name. Its frames are `NAME-0000.png` and so on. */
  readonly name: string;
  /** The sheet's file name, without a folder. */
  readonly image: string;
  readonly columns: number;
  readonly rows: number;
  readonly cellWidth: number;
  readonly cellHeight: number;
  /** How long all the cells together last, in seconds. */
  readonly duration: number;
  readonly premultiplied?: boolean;
}

/** The sheet's map in TexturePacker's JSON hash form, as `mote render` writes it. Needs `mote-tools.wasm`: see `init`. */
export function sheetMap(sheet: SheetLayout): string {
  const { name, image, columns, rows, cellWidth, cellHeight, duration, premultiplied = false } = sheet;
  return call(
    'sheet_map',
    name,
    image,
    columns,
    rows,
    cellWidth,
    cellHeight,
    duration,
    Number(premultiplied),
  ) as string;
}
