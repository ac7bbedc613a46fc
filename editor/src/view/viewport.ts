/** The live view. It follows the playback state, and draws only when something has changed or is playing. */
import type { Camera } from 'mote-particles';
import { WebGLRenderer } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { mix, roundUp } from '../model/numbers';
import { useEditor } from '../state/editor';
import { useLayout } from '../state/layout';
import { latestOnly, notify, reasonOf } from '../state/notices';
import { lengthOf, type Show, usePlayback } from '../state/playback';
import { createCamera, describeCamera, distanceOf, setAspect, type ViewCamera } from './camera';
import { Guides } from './guides';
import { outlineOfSelection } from './outline';
import { Stage } from './stage';

/** A long seek is spread over frames, so that the page answers meanwhile. */
const seekMilliseconds = 120;
const longestStepSeconds = 0.1;
const costMilliseconds = 250;

export class Viewport {
  readonly #renderer: WebGLRenderer;
  readonly #stage = new Stage();
  readonly #guides = new Guides();
  readonly #cleanups: (() => void)[];
  #home: Camera = { position: [0, 0, 10], target: [0, 0, 0] };
  #controls: OrbitControls<ViewCamera>;
  #request = 0;
  /** The particles are those of another text, or of other parameters. */
  #stale = true;
  /** When the last frame was played, if playing has gone on since. */
  #playedAt: number | undefined;
  #cost = { reportedAt: 0, milliseconds: undefined as number | undefined };

  constructor(canvas: HTMLCanvasElement) {
    this.#renderer = new WebGLRenderer({ canvas });
    this.#stage.scene.add(this.#guides);
    this.#controls = this.#createControls();
    const resizing = new ResizeObserver(() => this.#resize());
    resizing.observe(canvas);
    canvas.addEventListener('webglcontextrestored', this.#invalidate);
    this.#cleanups = [
      () => resizing.disconnect(),
      useLayout.subscribe(this.#invalidate),
      usePlayback.subscribe((state, last) => {
        if (state.show !== last.show) this.#onShow(state.show, last.show);
        if (state.parameters !== last.parameters) this.#onParameters();
        if ((['time', 'playing', 'grid'] as const).some((key) => state[key] !== last[key])) this.#invalidate();
      }),
      useEditor.subscribe((state, last) => {
        if (state.selection !== last.selection) this.#outline();
      }),
    ];
    this.#onShow(usePlayback.getState().show, undefined);
  }

  get camera(): Camera {
    return describeCamera(this.#controls.object, this.#controls.target);
  }

  /** Goes back to the preview's camera. */
  resetCamera(): void {
    this.#controls.dispose();
    this.#controls = this.#createControls();
    this.#resize();
  }

  /** Turns by these angles in radians, and moves in by this factor. */
  orbit(left: number, up: number, closer: number): void {
    this.#controls.rotateLeft(left);
    this.#controls.rotateUp(up);
    this.#controls.dollyIn(1 / closer);
  }

  dispose(): void {
    for (const cleanup of this.#cleanups) cleanup();
    cancelAnimationFrame(this.#request);
    this.#controls.dispose();
    this.#stage.dispose();
    this.#renderer.dispose();
  }

  /** OrbitControls reads the camera's kind and its up once, so a new camera needs new controls. */
  #createControls(): OrbitControls<ViewCamera> {
    const controls = new OrbitControls(createCamera(this.#home, 1), this.#renderer.domElement);
    controls.target.fromArray(this.#home.target);
    controls.update();
    controls.addEventListener('change', this.#invalidate);
    return controls;
  }

  #resize(): void {
    const { clientWidth, clientHeight } = this.#renderer.domElement;
    if (clientWidth * clientHeight === 0) return;
    this.#renderer.setDrawingBufferSize(clientWidth, clientHeight, Math.min(devicePixelRatio, 2));
    setAspect(this.#controls.object, clientWidth / clientHeight);
    // Resizing clears the canvas after this frame's drawing, so waiting for the next would flash black.
    this.#draw();
  }

  get #reach(): number {
    return this.#home.height || distanceOf(this.#home);
  }

  #onShow(show: Show | undefined, last: Show | undefined): void {
    this.#stale ||= show?.effect !== last?.effect;
    this.#home = show?.preview.camera ?? this.#home;
    if (show?.projectId !== last?.projectId || show?.cameraText !== last?.cameraText) {
      this.#guides.grid.scale.setScalar(roundUp(this.#reach / 4));
      this.resetCamera();
    }
    this.#outline();
    this.#invalidate();
  }

  /** While it plays a slider acts as it would in a game. A still picture is played again, so that the change shows. */
  #onParameters(): void {
    const { show, parameters, playing } = usePlayback.getState();
    this.#stale ||= !playing;
    for (const { name, type, default: value } of this.#stale ? [] : (show?.effect.parameters ?? [])) {
      this.#stage.particles?.instance.set(
        name,
        Object.hasOwn(parameters, name) ? (parameters[name] ?? 0) : type === 'number' ? value[0] : value,
      );
    }
    this.#outline();
    this.#invalidate();
  }

  readonly #outline = latestOnly('The outline could not be drawn', async () => {
    const outline = await outlineOfSelection(this.#reach / 4);
    if (!outline && !usePlayback.getState().outlined) return;
    this.#guides.outline = outline;
    usePlayback.setState({ outlined: outline?.name });
    this.#invalidate();
  });

  readonly #invalidate = (): void => {
    this.#request ||= requestAnimationFrame((now) => {
      this.#request = 0;
      try {
        this.#frame(now);
      } catch (error) {
        usePlayback.setState({ playing: false, show: undefined });
        notify(`The effect could not be played: ${reasonOf(error)}`, true);
      }
    });
  };

  #frame(now: number): void {
    const state = usePlayback.getState();
    const { show, parameters, time } = state;
    const camera = this.#controls.object;
    if (!show) this.#stage.clear();
    else if (this.#stale || time < this.#stage.time - 1e-6) this.#stage.start({ ...show, parameters }, camera);
    this.#stale = false;

    const arrived = !show || this.#stage.advance(time, camera, seekMilliseconds);
    if (state.catchingUp === arrived) usePlayback.setState({ catchingUp: !arrived });
    if (!arrived) {
      this.#invalidate();
      return;
    }
    const plays = show !== undefined && state.playing && useLayout.getState().dialog === undefined;
    const began = performance.now();
    if (plays) this.#play(Math.min((now - (this.#playedAt ?? now)) / 1000, longestStepSeconds));
    this.#playedAt = plays ? now : undefined;
    this.#draw();
    if (plays) {
      const milliseconds = performance.now() - began;
      this.#cost.milliseconds = mix(this.#cost.milliseconds ?? milliseconds, milliseconds, 0.1);
    }
    if (!plays || now - this.#cost.reportedAt > costMilliseconds) this.#reportCost(now);
    if (plays) this.#invalidate();
  }

  #play(seconds: number): void {
    const state = usePlayback.getState();
    const left = lengthOf(state) - this.#stage.time;
    if (left <= 1e-6) {
      usePlayback.setState(state.looping ? { time: 0 } : { playing: false });
      return;
    }
    this.#stage.step(Math.min(seconds, left), this.#controls.object);
    usePlayback.setState({ time: this.#stage.time });
  }

  #draw(): void {
    this.#guides.grid.visible = usePlayback.getState().grid;
    if (this.#stage.particles) this.#guides.follow(this.#stage.particles.position);
    this.#renderer.render(this.#stage.scene, this.#controls.object);
  }

  #reportCost(now: number): void {
    if (!this.#stage.particles) return;
    const { instance, world } = this.#stage.particles;
    const { stateBytes, frameBytes } = world.stats();
    const { particles = 0, dropped = 0 } = instance.info() ?? {};
    const byEmitter = usePlayback.getState().show?.effect.emitters.map((name) => instance.count(name)) ?? [];
    const { milliseconds } = this.#cost;
    this.#cost.reportedAt = now;
    usePlayback.setState({ cost: { particles, dropped, byEmitter, milliseconds, bytes: stateBytes + frameBytes } });
  }
}
