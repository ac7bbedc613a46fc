import { Tooltip } from 'radix-ui';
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

export function App() {
  const { dialog, showsText } = useLayout();
  const Dialog = dialog && dialogs[dialog];
  return (
    <Tooltip.Provider delayDuration={500} disableHoverableContent>
      <Toolbar />
      <main>
        <Group>
          <Panel id="view" minSize={320} className="stage">
            <View />
            <Timeline />
            <Parameters />
          </Panel>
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
        </Group>
      </main>
      {Dialog && <Dialog />}
      <DropZone />
      <Notices />
    </Tooltip.Provider>
  );
}
