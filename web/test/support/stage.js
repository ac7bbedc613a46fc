// What the browser tests do their work with. A stage is 64 pixels square, and a unit at z = 0 is a pixel.

import { Effect, World } from 'mote-particles';
import * as adapter from 'mote-particles/three';
import * as THREE from 'three';

// Without it, three.js draws WebXR to a plain layer, which `enterXR` can stand in for.
delete window.XRWebGLBinding;

class Stage {
  scene = new THREE.Scene();
  camera = new THREE.PerspectiveCamera(90, 1, 1, 1000).translateZ(32);

  /** `kind` is `webgl`, `webgpu`, or `fallback` for WebGPURenderer on WebGL 2. The adapter's classes become globals. */
  static async open(options = {}, kind = 'webgl') {
    await Stage.current?.renderer.dispose();
    Stage.current?.renderer.forceContextLoss?.();
    const stage = (Stage.current = Object.assign(new Stage(), { kind }));
    if (kind === 'webgl') {
      Object.assign(window, adapter);
      stage.renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true, ...options });
    } else {
      Object.assign(window, await import('mote-particles/webgpu'));
      const { WebGPURenderer } = await import('three/webgpu');
      stage.renderer = await new WebGPURenderer({ alpha: false, forceWebGL: kind === 'fallback', ...options }).init();
      if (kind === 'webgpu' && !stage.renderer.backend.isWebGPUBackend) throw new Error('this browser has no WebGPU');
    }
    stage.renderer.setSize(64, 64);
    document.body.replaceChildren(stage.renderer.domElement);
    return stage;
  }

  async add(text, options) {
    const particles = new window.Particles(await Effect.compile(text), options);
    this.scene.add(particles);
    return particles;
  }

  /** A blue wall over the left half of the picture. */
  addWall(z) {
    const wall = new THREE.Mesh(new THREE.PlaneGeometry(400, 400), new THREE.MeshBasicMaterial({ color: 'blue' }));
    this.scene.add(wall.translateX(-200).translateZ(z));
    return wall;
  }

  /**
   * Starts a WebXR session on a pretend headset, whose eyes are 0.06 apart and get half of the canvas each. Returns a
   * function that runs one of its frames.
   */
  async enterXR() {
    const projectionMatrix = new THREE.PerspectiveCamera(90, 0.5, 1, 1000).projectionMatrix.elements;
    const views = [0, 1].map((eye) => ({
      projectionMatrix,
      transform: { matrix: new THREE.Matrix4().makeTranslation(0.06 * eye - 0.03, 0, 0).elements },
      viewport: { x: 32 * eye, y: 0, width: 32, height: 64 },
    }));
    let next;
    const session = Object.assign(new EventTarget(), {
      updateRenderState() {},
      requestReferenceSpace: async () => ({}),
      requestAnimationFrame: (callback) => (next = callback),
      cancelAnimationFrame() {},
    });
    window.XRWebGLLayer = class {
      framebuffer = null;
      framebufferWidth = 64;
      framebufferHeight = 64;
      getViewport = (view) => view.viewport;
    };
    this.renderer.getContext().makeXRCompatible = async () => undefined;
    this.renderer.xr.enabled = true;
    await this.renderer.xr.setSession(session);
    return () => {
      next(0, { getViewerPose: () => ({ views }) });
      this.renderer.render(this.scene, this.camera);
    };
  }

  render(target = null) {
    this.renderer.setRenderTarget(target);
    this.renderer.updateFrame?.();
    this.renderer.render(this.scene, this.camera);
    return this;
  }

  /** The canvas, top row first, with colours that are not premultiplied. Call it in the task that rendered. */
  picture() {
    const { width, height } = this.renderer.domElement;
    const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
    context.drawImage(this.renderer.domElement, 0, 0);
    return context.getImageData(0, 0, width, height).data;
  }

  /** The pixels of the current target that lie above and to the right of each `[x, y]` from its middle. */
  read(...places) {
    if (this.kind !== 'webgl') {
      const picture = this.picture();
      return places.map(([x, y]) => [...picture.subarray(4 * (64 * (31 - y) + 32 + x)).subarray(0, 4)]);
    }
    const gl = this.renderer.getContext();
    const floats = this.renderer.getRenderTarget()?.texture.type === THREE.FloatType;
    return places.map(([x, y]) => {
      const pixel = floats ? new Float32Array(4) : new Uint8Array(4);
      gl.readPixels(32 + x, 32 + y, 1, 1, gl.RGBA, floats ? gl.FLOAT : gl.UNSIGNED_BYTE, pixel);
      return [...pixel];
    });
  }

  /** The left, bottom, right and top edges of what is not black, from the middle; `null` if all is. */
  extent() {
    const pixels = this.picture();
    const lit = [...Array(64 * 64).keys()].filter((i) => Math.max(...pixels.subarray(4 * i, 4 * i + 3)) > 60);
    const [xs, ys] = [lit.map((i) => (i % 64) - 32), lit.map((i) => 31 - (i >> 6))];
    return lit.length ? [Math.min(...xs), Math.min(...ys), Math.max(...xs) + 1, Math.max(...ys) + 1] : null;
  }
}

Object.assign(window, { Effect, Stage, THREE, World });
