import { PNG } from 'pngjs';

/** The text of an effect with one emitter, named `a`, of `count` particles that are there from the start. */
export function burst(count, emitter = {}, rest = {}) {
  return JSON.stringify({
    mote: 1,
    emitters: [{ name: 'a', emit: { bursts: [{ time: 0, count }] }, ...emitter }],
    ...rest,
  });
}

/** A PNG file of these rows of `[red, green, blue, alpha]`. */
export function png(rows) {
  return PNG.sync.write({ width: rows[0].length, height: rows.length, data: Buffer.from(rows.flat(2)) });
}

export const dataUri = (rows) => `data:image/png;base64,${png(rows).toString('base64')}`;

export const decodeImage = (bytes) => PNG.sync.read(Buffer.from(bytes));
