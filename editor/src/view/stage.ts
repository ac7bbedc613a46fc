/** An effect at any moment of the timeline. The live view and every export each have one. */
import { type Effect, Player, type Preview, World } from 'mote-particles';
import { Scene } from 'three';
import type { Cost } from '../state/playback';
import type { Kit } from './kit';

/** Keeps a slip of the finger in a rate from freezing the page. */
const budgets = { cpu: 2_000_000, gpu: 20_000_000 };

export interface Take {
  effect: Effect;
  preview: Preview;
}

export class Stage {
  readonly scene = new Scene();
  /** Leaves out the preview's background. */
  transparent = false;
  /** The share of the canvas's height that the preview's frame takes. */
  frameShare = 1;
  readonly #kit: Kit;
  #preview: Preview | undefined;
  #playing: { effect: Effect; world: World; player: Player } | undefined;

  constructor(kit: Kit) {
    this.#kit = kit;
    // The scene has nothing of three's own for `light` draws to shine on.
    kit.view.maxLights = 0;
    this.scene.add(kit.view);
  }

  get player(): Player | undefined {
    return this.#playing?.player;
  }

  get preview(): Preview | undefined {
    return this.#preview;
  }

  /** Each effect gets a new world, so that nothing of the last one is counted in its memory. */
  set take(take: Take | undefined) {
    this.#preview = take?.preview;
    if (take?.effect === this.#playing?.effect) return;
    this.#playing?.player.dispose();
    this.#playing?.world.dispose();
    this.#playing = this.#kit.view.world = undefined;
    if (!take) return;
    const { gpu } = this.#kit;
    const simulate = gpu ? 'gpu' : 'cpu';
    const world = new World({ budget: budgets[simulate], gpu });
    this.#playing = { effect: take.effect, world, player: new Player(world, take.effect, { simulate }) };
    this.#kit.view.world = world;
  }

  /** Waits for the counts and the lights of particles on the GPU, which come late. Undefined on the CPU. */
  wait(): Promise<void> | undefined {
    return this.#kit.gpu && this.#playing?.world.wait();
  }

  get load(): Omit<Cost, 'milliseconds'> {
    const { particles = 0, dropped = 0, stateBytes = 0, frameBytes = 0 } = this.#playing?.world.stats() ?? {};
    const instance = this.player?.instance;
    const byEmitter = this.#playing?.effect.emitters.map((name) => instance?.count(name) ?? 0) ?? [];
    return { particles, dropped, byEmitter, bytes: stateBytes + frameBytes };
  }

  dispose(): void {
    this.take = undefined;
    this.#kit.view.dispose();
  }
}
