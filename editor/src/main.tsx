import '@fontsource-variable/inter';
import '@fontsource-variable/jetbrains-mono';
import './styles/base.css';
import './styles/widgets.css';
import './styles/shell.css';
import './styles/gallery.css';
import './styles/view.css';
import './styles/forms.css';
import './styles/curves.css';
import './styles/text.css';
import { init } from 'mote-particles';
import engineUrl from 'mote-particles/mote-tools.wasm?url';
import { createRoot } from 'react-dom/client';
import { openLink } from './files/link';
import { startLibrary } from './library/start';
import { App } from './shell/App';
import { confineBrowserUndo, onShortcut } from './shell/shortcuts';
import { compileOnChange } from './state/compile';
import { gesture } from './state/editor';
import { reasonOf } from './state/notices';

async function start(): Promise<void> {
  await init(engineUrl);
  compileOnChange();
  await startLibrary();
  openLink();

  addEventListener('hashchange', openLink);
  addEventListener('keydown', onShortcut);
  addEventListener('beforeinput', confineBrowserUndo, true);
  addEventListener('pointerdown', () => gesture.press(), true);
  // A native menu can swallow the release of the pointer, so a key ends a drag too.
  for (const type of ['pointerup', 'pointercancel', 'keydown']) addEventListener(type, () => gesture.release(), true);
}

const root = createRoot(document.querySelector('#root') ?? document.body);
start().then(
  () => root.render(<App />),
  (error: unknown) => root.render(<p className="problem error">The engine could not start: {reasonOf(error)}</p>),
);
