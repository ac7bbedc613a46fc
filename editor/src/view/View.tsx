import { Camera, Grid3x3, Scan } from 'lucide-react';
import { type KeyboardEvent, useEffect, useRef, useState } from 'react';
import { type JsonObject, title } from '../model/json';
import { snap, stepFor, tidy } from '../model/numbers';
import { useEditor } from '../state/editor';
import { set } from '../state/edits';
import { reasonOf } from '../state/notices';
import { usePlayback } from '../state/playback';
import { IconButton } from '../widgets/IconButton';
import { distanceOf } from './camera';
import { view } from './current';
import { Viewport } from './viewport';

const turn = Math.PI / 24;
const moves: Record<string, [left: number, up: number, closer: number] | undefined> = {
  ArrowLeft: [turn, 0, 1],
  ArrowRight: [-turn, 0, 1],
  ArrowUp: [0, turn, 1],
  ArrowDown: [0, -turn, 1],
  '+': [0, 0, 1.15],
  '=': [0, 0, 1.15],
  '-': [0, 0, 1 / 1.15],
};

function onKeyDown(event: KeyboardEvent): void {
  const move = moves[event.key];
  if (!move || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  view.current?.orbit(...move);
}

function keepCamera(): void {
  const camera = view.current?.camera;
  if (!camera) return;
  const round = (vector: readonly number[]) => vector.map((x) => snap(x, stepFor(distanceOf(camera))));
  const { position, target, up = [0, 1, 0], fov = 45, height } = camera;
  const lens: JsonObject = height ? { height: tidy(height, 4) } : { fov: tidy(fov, 4) };
  const tilt: JsonObject = up.join() === '0,1,0' ? {} : { up: up.map((x) => tidy(x, 4)) };
  set(['preview', 'camera'], { position: round(position), target: round(target), ...tilt, ...lens });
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

export function View() {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [failure, setFailure] = useState<string>();
  const grid = usePlayback((state) => state.grid);
  useEffect(() => {
    try {
      if (canvas.current) view.current = new Viewport(canvas.current);
    } catch (error) {
      setFailure(`The view needs WebGL 2. ${reasonOf(error)}`);
    }
    return () => view.current?.dispose();
  }, []);

  return (
    <div className="view">
      <canvas
        ref={canvas}
        tabIndex={0}
        role="application"
        aria-label="View: the arrow keys orbit, plus and minus zoom"
        onKeyDown={onKeyDown}
      />
      {failure ? <p className="chip cost">{failure}</p> : <Cost />}
      <div className="chip tools">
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
