// Puts each function of a WebAssembly module after those that it resembles, because gzip looks back only 32 KB.
//
//     node order-functions.js MODULE.wasm ORDERED.wat

import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';

const CODE_SECTION = 10;
const PHRASE_BYTES = 5;
const MEMORY_BYTES = 40_000; // a likeness fades to about a third over this much code

function readBodies(bytes) {
  let at = 8;
  function readNumber() {
    const byte = bytes[at++];
    return byte < 128 ? byte : byte - 128 + 128 * readNumber();
  }
  function readSized() {
    const size = readNumber();
    return bytes.subarray(at, (at += size));
  }
  while (bytes[at++] !== CODE_SECTION) readSized();
  readNumber();
  return Array.from({ length: readNumber() }, readSized);
}

const [input, output] = process.argv.slice(2);
const text = execFileSync('wasm-dis', [input], { encoding: 'utf8', maxBuffer: Infinity });
const FUNCTION = /^ \(func .*?^ \)\n/gms;
const texts = text.match(FUNCTION);

/** For each run of bytes, the functions that have it. */
const holders = new Map();
const waiting = readBodies(readFileSync(input)).map((body, index) => {
  const made = { text: texts[index], size: body.length, phrases: new Set(), likeness: 0 };
  for (let at = 0; at + PHRASE_BYTES <= body.length; at++) {
    const phrase = body.readUIntLE(at, PHRASE_BYTES);
    if (!holders.has(phrase)) holders.set(phrase, new Set());
    made.phrases.add(holders.get(phrase).add(made));
  }
  return made;
});
if (waiting.length !== texts.length) throw new Error(`wasm-dis gave ${texts.length} functions of ${waiting.length}`);

/** Takes the function that shares most with the latest ones, for its size. A rare phrase counts for more. */
function takeNext() {
  const score = ({ likeness, phrases }) => likeness / (phrases.size + 10);
  const next = waiting.reduce((best, each) => (score(each) > score(best) ? each : best));
  waiting.splice(waiting.indexOf(next), 1);
  for (const each of waiting) each.likeness *= Math.exp(-next.size / MEMORY_BYTES);
  for (const sharers of next.phrases) for (const each of sharers) each.likeness += sharers.size ** -1.5;
  return next.text;
}

writeFileSync(output, text.replace(FUNCTION, takeNext));
