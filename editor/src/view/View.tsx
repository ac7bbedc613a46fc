import { Camera, Grid3x3, Scan } from 'lucide-react';
import { ToggleGroup } from 'radix-ui';
import { type KeyboardEvent, useEffect, useRef, useState } from 'react';
import { WebGLRenderer } from 'three';
import { title } from '../model/json';
import { useEditor } from '../state/editor';
import { set } from '../state/edits';
import { reasonOf } from '../state/notices';
import { leaveGpu, usePlayback } from '../state/playback';
import { Hint, IconButton } from '../widgets/IconButton';
import { view } from './current';
import type { Kit } from './kit';
import { Viewport } from './viewport';
import { webglKit } from './webgl';

const arrows: Record<string, [right: number, up: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const zooms: Record<string, number | undefined> = { '+': 1.15, '=': 1.15, '-': 1 / 1.15 };
const turn = Math.PI / 24;
const panPixels = 24;

function onKeyDown(event: KeyboardEvent): void {
  const [arrow, zoom] = [arrows[event.key], zooms[event.key]];
  if ((!arrow && !zoom) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  const [right = 0, up = 0] = arrow ?? [];
  if (zoom) view.current?.zoom(zoom);
  else if (event.shiftKey) view.current?.pan(right * panPixels, up * panPixels);
  else view.current?.orbit(right * turn, up * turn);
}

function keepCamera(): void {
  if (view.current) set(['preview', 'camera'], view.current.spelledCamera);
}

function Cost() {
  const { particles, dropped, milliseconds, bytes } = usePlayback(({ cost }) => cost);
  return (
    <div className="chip cost" role="group" aria-label="Cost">
      <span>
        <b>{particles.toLocaleString()}</b> particles
      </span>
      {milliseconds !== undefined && (
        <span title="The processor's time to step and draw a frame">
          <b>{milliseconds.toFixed(2)}</b> ms
        </span>
      )}
      <span>
        <b>{(bytes / 1e6).toFixed(bytes < 1e6 ? 2 : 1)}</b> MB
      </span>
      {dropped > 0 && (
        <span className="warning" title="Births that did not fit a capacity or the editor's budget">
          <b>{dropped.toLocaleString()}</b> dropped
        </span>
      )}
    </div>
  );
}

function Caption() {
  const error = useEditor(({ problems }) => problems.find(({ severity }) => severity === 'error'));
  const catchingUp = usePlayback((state) => state.catchingUp);
  const outlined = usePlayback((state) => state.outlined);
  return (
    <div className="caption">
      {catchingUp && <span className="chip">Catching up…</span>}
      {outlined && <span className="chip outlined">{title(outlined)} outlined</span>}
      {error && (
        <p className="chip problem error" role="alert">
          Line {error.line}: {error.reason}
        </p>
      )}
    </div>
  );
}

function Simulate() {
  const simulate = usePlayback((state) => state.simulate);
  return (
    <Hint text="Where the particles are simulated. The GPU needs WebGPU, and holds ten times as many">
      <ToggleGroup.Root
        type="single"
        className="simulate"
        aria-label="Simulate on"
        value={simulate}
        onValueChange={(next) => (next === 'cpu' || next === 'gpu') && usePlayback.setState({ simulate: next })}
      >
        <ToggleGroup.Item value="cpu">CPU</ToggleGroup.Item>
        <ToggleGroup.Item value="gpu">GPU</ToggleGroup.Item>
      </ToggleGroup.Root>
    </Hint>
  );
}

async function kitFor(simulate: string, canvas: HTMLCanvasElement): Promise<Kit> {
  if (simulate === 'cpu') return webglKit(new WebGLRenderer({ canvas }));
  const { webgpuKit } = await import('./webgpu');
  return webgpuKit(canvas, (reason) => {
    if (canvas.isConnected) leaveGpu(reason);
  });
}

export function View() {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [failure, setFailure] = useState<string>();
  const grid = usePlayback((state) => state.grid);
  const simulate = usePlayback((state) => state.simulate);
  // A canvas keeps its first kind of context, so each switch makes a new one. The camera stays.
  const camera = useRef<Viewport['camera']>(undefined);
  useEffect(() => {
    if (!canvas.current) return;
    let isWanted = true;
    kitFor(simulate, canvas.current)
      .then((kit) => {
        if (isWanted) view.current = new Viewport(kit, camera.current);
        else kit.renderer.dispose();
      })
      .catch((error: unknown) => {
        if (simulate === 'cpu') setFailure(`The view needs WebGL 2. ${reasonOf(error)}`);
        else if (isWanted) leaveGpu(reasonOf(error));
      });
    return () => {
      isWanted = false;
      camera.current = view.current?.camera ?? camera.current;
      view.current?.dispose();
      view.current = undefined;
    };
  }, [simulate]);

  return (
    <div className="view">
      <canvas
        key={simulate}
        ref={canvas}
        tabIndex={0}
        role="application"
        aria-label="View: the arrow keys orbit, plus and minus zoom"
        aria-description="With Shift, the arrow keys pan"
        onKeyDown={onKeyDown}
      />
      <div className="frame" />
      {failure ? <p className="chip cost">{failure}</p> : <Cost />}
      <div className="chip tools">
        <Simulate />
        <IconButton
          icon={Grid3x3}
          label="Show the ground"
          pressed={grid}
          onClick={() => usePlayback.setState({ grid: !grid })}
        />
        <IconButton icon={Scan} label="Reset the camera" onClick={() => view.current?.resetCamera()} />
        <IconButton icon={Camera} label="Keep this camera in the file" onClick={keepCamera} />
      </div>
      <Caption />
    </div>
  );
}
