import { Tooltip } from 'radix-ui';
import { useCallback, useSyncExternalStore } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { Inspector } from '../forms/Inspector';
import { useLayout } from '../state/layout';
import { TextPane } from '../text/TextPane';
import { Parameters } from '../view/Parameters';
import { Timeline } from '../view/Timeline';
import { View } from '../view/View';
import { DropZone } from './DropZone';
import { ExportDialog } from './ExportDialog';
import { Gallery } from './Gallery';
import { KeysDialog } from './KeysDialog';
import { LinkDialog } from './LinkDialog';
import { Notices } from './Notices';
import { Toolbar } from './Toolbar';

const dialogs = { gallery: Gallery, export: ExportDialog, link: LinkDialog, keys: KeysDialog };

function useMedia(query: string): boolean {
  const subscribe = useCallback(
    (onChange: () => void) => {
      const media = matchMedia(query);
      media.addEventListener('change', onChange);
      return () => media.removeEventListener('change', onChange);
    },
    [query],
  );
  return useSyncExternalStore(subscribe, () => matchMedia(query).matches);
}

/** The forms and the text, each in a column of its own. */
function Columns({ showsText }: { showsText: boolean }) {
  return (
    <>
      <Separator className="separator" aria-label="Width of the forms" />
      <Panel id="forms" defaultSize={372} minSize={320}>
        <Inspector />
      </Panel>
      {showsText && (
        <>
          <Separator className="separator" aria-label="Width of the text" />
          <Panel id="text" defaultSize="27%" minSize={220}>
            <TextPane />
          </Panel>
        </>
      )}
    </>
  );
}

/** In a narrow window they share a pane, where the text takes the place of the forms if both do not fit. */
function SharedPane({ showsText, isStacked }: { showsText: boolean; isStacked: boolean }) {
  return (
    <>
      <Separator className="separator" aria-label="Size of the view" />
      <Panel id={isStacked ? 'below' : 'beside'} defaultSize={isStacked ? '54%' : 340} minSize={isStacked ? 120 : 280}>
        <div className="shared-pane">
          <Inspector />
          {showsText && <TextPane />}
        </div>
      </Panel>
    </>
  );
}

export function App() {
  const { dialog, showsText } = useLayout();
  const isNarrow = useMedia('(width < 1000px)');
  // A phone on its side has no height to stack in.
  const isStacked = useMedia('(width < 660px), ((width < 1000px) and (height >= 560px))');
  const Dialog = dialog && dialogs[dialog];
  return (
    <Tooltip.Provider delayDuration={500} disableHoverableContent>
      <Toolbar />
      <main tabIndex={-1}>
        <Group orientation={isStacked ? 'vertical' : 'horizontal'}>
          <Panel id="view" minSize={isStacked ? 160 : 380} className="stage">
            <View />
            <Timeline />
            <Parameters />
          </Panel>
          {isNarrow ? <SharedPane {...{ showsText, isStacked }} /> : <Columns showsText={showsText} />}
        </Group>
      </main>
      {Dialog && <Dialog />}
      <DropZone />
      <Notices />
    </Tooltip.Provider>
  );
}
