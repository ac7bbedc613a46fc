/** Version 1.0 kept one effect, with those opened before it as steps of its undo history. Each joins the library. */
import { delMany, getMany } from 'idb-keyval';
import { newId, type Project, type Step, stepOf, type Work } from '../model/history';
import { write } from './database';
import { copyOf } from './keeper';
import { pack } from './packing';

type OldWork = [project?: Partial<Project>, steps?: { past: Project[]; future: Project[] }];

const keys = ['project', 'steps'];

/** Other pages of the same site may have values under the same keys. */
function isProject(value: Partial<Project> | undefined): value is Project {
  return typeof value?.text === 'string' && typeof value.lineEnd === 'string' && value.files instanceof Map;
}

function workFrom(versions: Project[], shown: Project): Work {
  let before: Step | undefined;
  const steps = versions.map((version) => (before = stepOf(version, undefined, before)));
  const index = versions.indexOf(shown);
  const { name, lineEnd } = shown;
  return {
    name,
    lineEnd,
    past: steps.slice(0, index),
    present: stepOf(shown, undefined, before),
    future: steps.slice(index + 1),
  };
}

/** A tab of the old version that stays open can store an effect again, after it has been changed here. */
async function add(id: string, work: Work): Promise<string> {
  const { work: packed, parts } = pack(work, new Map());
  const entry = { id, revision: newId(), run: 'migration', changedAt: Date.now(), work: packed };
  return (await write({ entry, parts }, undefined)) ? id : add(newId(), copyOf(work));
}

/** Gives the id of the effect that was open, if there was anything to move. */
export async function migrate(): Promise<string | undefined> {
  const [project, steps] = (await getMany(keys)) as OldWork;
  if (!isProject(project)) return undefined;
  const all = [...(steps?.past ?? []), project, ...(steps?.future ?? [])];
  // The last version of each effect, but the one that was open as it stood.
  const shown = new Map([...all, project].map((version) => [version.id, version]));
  let openId: string | undefined;
  for (const version of shown.values()) {
    const versions = all.filter(({ id }) => id === version.id);
    const id = await add(version.id, workFrom(versions, version));
    if (version === project) openId = id;
  }
  await delMany(keys);
  return openId;
}
