import { openDialog } from '../state/layout';
import { notify, reasonOf } from '../state/notices';
import { keepInStep, openKept, openLatest, reopen } from './library';
import { migrate } from './migrate';
import { onLeaving, rescue } from './rescue';

/** Earlier work that cannot be read stays where it is, and does not stop the editor. */
function unread(error: unknown): undefined {
  notify(`Earlier work could not be read: ${reasonOf(error)}`, true);
}

/** A tab that is reloaded goes on where it was. A new one shows the gallery, over the effect that was changed last. */
export async function startLibrary(): Promise<void> {
  const migrated = await migrate().catch(unread);
  await rescue().catch(unread);
  const isResumed = (await reopen().catch(unread)) || (migrated !== undefined && (await openKept(migrated)));
  if (!isResumed) {
    await openLatest();
    openDialog('gallery');
  }
  keepInStep();
  // Phones close a page with no `beforeunload`.
  for (const type of ['beforeunload', 'pagehide']) addEventListener(type, onLeaving);
}
