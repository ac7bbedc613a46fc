// One process, so that all the tests share one browser.
import { readdirSync } from 'node:fs';

const names = readdirSync(new URL('.', import.meta.url)).filter((name) => name.endsWith('.test.js'));
await Promise.all(names.map((name) => import(`./${name}`)));
