import { schema as engineSchema } from 'mote-particles';
import { Schema } from '../model/schema';

let digested: Schema | undefined;

/** Needs the engine to have loaded. */
export function schema(): Schema {
  return (digested ??= new Schema(engineSchema()));
}
