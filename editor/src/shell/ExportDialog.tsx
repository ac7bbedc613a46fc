import { Switch, ToggleGroup } from 'radix-ui';
import { type SyntheticEvent, useEffect, useRef, useState } from 'react';
import { exportSheet, exportStill, mostPixels, type Sheet } from '../files/export';
import { Row } from '../forms/Row';
import { tidy } from '../model/numbers';
import { closeDialog } from '../state/layout';
import { reasonOf } from '../state/notices';
import { usePlayback } from '../state/playback';
import { Modal } from '../widgets/Modal';
import { NumberInput } from '../widgets/NumberInput';

const presets = {
  still: { width: 1920, height: 1080, transparent: false },
  sheet: { width: 256, height: 256, transparent: true },
};

export function ExportDialog() {
  const [kind, setKind] = useState<keyof typeof presets>('still');
  const [{ time, show }] = useState(usePlayback.getState);
  const [settings, setSettings] = useState<Sheet>({
    ...presets.still,
    columns: 8,
    rows: 8,
    start: 0,
    duration: tidy(show?.preview.duration ?? 1, 4),
  });
  const [progress, setProgress] = useState<{ cells?: number; failure?: string }>({});
  const job = useRef<AbortController>(undefined);
  useEffect(() => () => job.current?.abort(), []);
  const isBusy = progress.cells !== undefined;

  const change = (changes: Partial<Sheet>) => setSettings({ ...settings, ...changes });
  const number = (key: Exclude<keyof Sheet, 'transparent'>, min: number, max: number, unit?: string) => (
    <NumberInput
      label={key}
      value={settings[key]}
      whole={unit !== 's'}
      {...{ min, max, unit }}
      onChange={(value) => change({ [key]: value })}
    />
  );
  const onKind = (next: string) => {
    if (next !== 'still' && next !== 'sheet') return;
    setKind(next);
    change(presets[next]);
  };
  const onSubmit = (event: SyntheticEvent) => {
    event.preventDefault();
    const refused = event.currentTarget.querySelector<HTMLElement>('[aria-invalid="true"]');
    refused?.focus();
    if (refused || isBusy) return;
    const { signal } = (job.current = new AbortController());
    setProgress({ cells: 0 });
    const onProgress = (cells: number) => setProgress({ cells });
    (kind === 'still' ? exportStill : exportSheet)(settings, { signal, onProgress }).then(
      closeDialog,
      (error: unknown) => setProgress({ failure: `Nothing was exported: ${reasonOf(error)}` }),
    );
  };

  const description =
    kind === 'still'
      ? `A PNG of the view at ${time.toFixed(2)} s.`
      : 'A ZIP of two files: a PNG of frames spread over the duration, and its JSON for engines.';
  const drawing =
    kind === 'still' ? 'Drawing…' : `Drawing ${progress.cells ?? 0} of ${settings.columns * settings.rows}…`;
  return (
    <Modal title="Export" description={description} onClose={closeDialog}>
      <form onSubmit={onSubmit}>
        <ToggleGroup.Root
          type="single"
          className="segments"
          aria-label="What to export"
          value={kind}
          onValueChange={onKind}
        >
          <ToggleGroup.Item value="still">Still</ToggleGroup.Item>
          <ToggleGroup.Item value="sheet">Sprite sheet</ToggleGroup.Item>
        </ToggleGroup.Root>
        <Row name={kind === 'still' ? 'Size' : 'Cell size'}>
          {number('width', 1, mostPixels, 'px')} × {number('height', 1, mostPixels, 'px')}
        </Row>
        {kind === 'sheet' && (
          <>
            <Row name="Cells">
              {number('columns', 1, 64, 'across')} × {number('rows', 1, 64, 'down')}
            </Row>
            <Row name="Start">{number('start', 0, 600, 's')}</Row>
            <Row name="Duration">{number('duration', 0.01, 600, 's')}</Row>
          </>
        )}
        <Row name="Transparent">
          <Switch.Root
            className="switch"
            aria-label="Transparent"
            checked={settings.transparent}
            onCheckedChange={(transparent) => change({ transparent })}
          >
            <Switch.Thumb />
          </Switch.Root>
        </Row>
        {progress.failure && (
          <p className="problem error" role="alert">
            {progress.failure}
          </p>
        )}
        <button className="button primary" aria-disabled={isBusy}>
          {isBusy ? drawing : kind === 'still' ? 'Export PNG' : 'Export ZIP'}
        </button>
      </form>
    </Modal>
  );
}
