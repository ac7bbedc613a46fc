/** The live view. It follows the playback state, and draws only when something has changed or is playing. */
import type { Camera, Player } from 'mote-particles';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { JsonObject } from '../model/json';
import { mix, roundUp } from '../model/numbers';
import { distanceOf } from '../model/points';
import { useEditor } from '../state/editor';
import { useLayout } from '../state/layout';
import { latestOnly, notify, reasonOf } from '../state/notices';
import { leaveGpu, lengthOf, previewCamera, type Show, usePlayback } from '../state/playback';
import { createCamera, describeCamera, frameShareOf, setAspect, spellCamera, type ViewCamera } from './camera';
import { Guides } from './guides';
import type { Kit, Renderer } from './kit';
import { outlineOfSelection } from './outline';
import { Screen } from './screen';
import { Stage } from './stage';

/** A long seek is spread over frames, so that the page answers meanwhile. */
const seekMilliseconds = 120;
/** An effect that needs longer than this for a frame's steps plays in slow motion. */
const playMilliseconds = 30;
const longestFrameSeconds = 0.1;
/** Weather is played again for a paused camera once that has been still for this long. */
const settleMilliseconds = 150;
const costMilliseconds = 250;

export class Viewport {
  readonly #renderer: Renderer;
  readonly #screen: Screen;
  readonly #stage: Stage;
  readonly #guides = new Guides();
  readonly #cleanups: (() => void)[];
  #home = previewCamera();
  #controls: OrbitControls<ViewCamera>;
  readonly #isOnGpu: boolean;
  #request = 0;
  /** Counts the frames, so that what waited can tell that it is out of date. */
  #frames = 0;
  /** The timer that runs while the camera is being moved. */
  #settling = 0;
  /** When the last frame was played, if playing has gone on since, and how far that was ahead of a whole step. */
  #played: { at: number; ahead: number } | undefined;
  #cost = { reportedAt: 0, milliseconds: undefined as number | undefined };

  /** `camera` is where the view that this one replaces was. */
  constructor(kit: Kit, camera?: Camera) {
    const canvas = kit.renderer.domElement;
    this.#isOnGpu = kit.gpu !== undefined;
    this.#renderer = kit.renderer;
    this.#screen = new Screen(kit);
    this.#stage = new Stage(kit);
    this.#stage.scene.add(this.#guides.grid);
    this.#controls = this.#createControls(this.#home);
    const resizing = new ResizeObserver(() => this.#resize());
    resizing.observe(canvas);
    canvas.addEventListener('webglcontextrestored', this.#invalidate);
    this.#cleanups = [
      () => resizing.disconnect(),
      () => clearTimeout(this.#settling),
      useLayout.subscribe(this.#invalidate),
      usePlayback.subscribe((state, last) => {
        if (state.show !== last.show) this.#onShow(state.show, last.show);
        if (state.parameters !== last.parameters) this.#outline();
        if ((['time', 'playing', 'grid', 'parameters'] as const).some((key) => state[key] !== last[key]))
          this.#invalidate();
      }),
      useEditor.subscribe((state, last) => {
        if (state.selection !== last.selection) this.#outline();
      }),
    ];
    this.#onShow(usePlayback.getState().show, undefined);
    if (camera) this.resetCamera(camera);
  }

  get camera(): Camera {
    return describeCamera(this.#controls.object, this.#controls.target);
  }

  get spelledCamera(): JsonObject {
    return spellCamera(this.#controls.object, this.#controls.target);
  }

  /** Goes back to the preview's camera, or to this one. */
  resetCamera(camera = this.#home): void {
    this.#controls.dispose();
    this.#controls = this.#createControls(camera);
    this.#fitCamera();
    this.#invalidate();
  }

  /** Goes round the target by these angles in radians. */
  orbit(right: number, up: number): void {
    this.#controls.rotateLeft(-right);
    this.#controls.rotateUp(up);
  }

  /** Moves the camera and its target by these many pixels. */
  pan(right: number, up: number): void {
    this.#controls.pan(-right, up);
  }

  zoom(factor: number): void {
    this.#controls.dollyIn(1 / factor);
  }

  dispose(): void {
    for (const cleanup of this.#cleanups) cleanup();
    cancelAnimationFrame(this.#request);
    this.#frames++;
    this.#controls.dispose();
    this.#stage.dispose();
    this.#screen.dispose();
  }

  /** OrbitControls reads the camera's kind and its up once, so a new camera needs new controls. */
  #createControls(camera: Camera): OrbitControls<ViewCamera> {
    const controls = new OrbitControls(createCamera(camera, 1), this.#renderer.domElement);
    controls.target.fromArray(camera.target);
    controls.update();
    controls.addEventListener('change', this.#onCameraMoved);
    return controls;
  }

  readonly #onCameraMoved = (): void => {
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => {
      this.#settling = 0;
      this.#invalidate();
    }, settleMilliseconds);
    this.#invalidate();
  };

  #resize(): void {
    const { clientWidth, clientHeight } = this.#renderer.domElement;
    if (clientWidth * clientHeight === 0) return;
    this.#renderer.setDrawingBufferSize(clientWidth, clientHeight, Math.min(devicePixelRatio, 2));
    this.#fitCamera();
    // Resizing clears the canvas after this frame's drawing, so waiting for the next would flash black.
    this.#attempt(() => this.#draw());
  }

  #fitCamera(): void {
    const { width, height } = this.#renderer.domElement;
    const share = frameShareOf(width / height);
    setAspect(this.#controls.object, width / height, share);
    this.#stage.frameShare = share;
    // The controls go by the camera's own angle, which spans only the frame.
    this.#controls.panSpeed = 1 / share;
  }

  get #reach(): number {
    return this.#home.height || distanceOf(this.#home);
  }

  #onShow(show: Show | undefined, last: Show | undefined): void {
    this.#attempt(() => (this.#stage.take = show));
    if (show?.projectId !== last?.projectId) this.#cost.milliseconds = undefined;
    this.#home = show?.preview.camera ?? this.#home;
    if (show?.projectId !== last?.projectId || show?.cameraText !== last?.cameraText) {
      this.#guides.grid.scale.setScalar(roundUp(this.#reach / 4));
      this.resetCamera();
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
      this.#attempt(() => this.#frame(now));
    });
  };

  #attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.#fail(error);
    }
  }

  #fail(error: unknown): void {
    if (this.#isOnGpu) {
      leaveGpu(reasonOf(error));
      return;
    }
    usePlayback.setState({ playing: false, show: undefined });
    notify(`The effect could not be played: ${reasonOf(error)}`, true);
  }

  #frame(now: number): void {
    const { parameters, time, playing, catchingUp } = usePlayback.getState();
    const { player } = this.#stage;
    const frame = ++this.#frames;
    // While it plays, sliders and the camera act as they would in a game. A still has had them from the start.
    const since = playing && time > 0 ? 'now' : 'start';
    player?.setParameters(parameters, since);
    player?.setCamera(this.camera, this.#settling && time > 0 ? 'now' : since);
    const arrived = player?.seek(time, seekMilliseconds) ?? true;
    if (catchingUp === arrived) usePlayback.setState({ catchingUp: !arrived });
    const plays = arrived && player && playing && useLayout.getState().dialog === undefined;
    if (plays || !arrived) this.#invalidate();
    if (!plays) this.#played = undefined;
    if (!arrived) return;

    const began = performance.now();
    const stepped = plays && this.#play(player, now);
    this.#draw();
    if (stepped) {
      const milliseconds = performance.now() - began;
      this.#cost.milliseconds = mix(this.#cost.milliseconds ?? milliseconds, milliseconds, 0.1);
    }
    if (plays && now - this.#cost.reportedAt < costMilliseconds) return;
    this.#cost.reportedAt = now;
    this.#report();
    if (plays) return;
    this.#stage
      .wait()
      ?.then(() => {
        if (frame !== this.#frames) return;
        this.#draw();
        this.#report();
      })
      .catch((error: unknown) => {
        if (frame === this.#frames && this.#request === 0) this.#fail(error);
      });
  }

  #report(): void {
    usePlayback.setState({ cost: { ...this.#stage.load, milliseconds: this.#cost.milliseconds } });
  }

  /** Goes on by as many whole steps as have fallen due, and tells whether any had. */
  #play(player: Player, now: number): boolean {
    const state = usePlayback.getState();
    const { at = now, ahead = 0 } = this.#played ?? {};
    const clock = state.time + ahead + Math.min((now - at) / 1000, longestFrameSeconds);
    const due = Math.round(clock * player.fps) / player.fps;
    this.#played = { at: now, ahead: clock - Math.max(due, state.time) };
    if (due <= state.time) return false;
    if (state.time >= lengthOf(state)) {
      usePlayback.setState(state.looping ? { time: 0 } : { playing: false });
      return false;
    }
    player.seek(Math.min(due, lengthOf(state)), playMilliseconds);
    usePlayback.setState({ time: player.time ?? due });
    return true;
  }

  #draw(): void {
    this.#guides.grid.visible = usePlayback.getState().grid;
    this.#guides.follow(this.#stage.player?.position ?? [0, 0, 0]);
    this.#screen.draw(this.#stage, this.#controls.object, this.#guides);
  }
}
