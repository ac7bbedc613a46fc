import type { Pixels } from './types.js';

let shared: WebGL2RenderingContext | null = null;

/** Decodes an image as it is stored. It goes through WebGL because a 2D canvas premultiplies, which loses colour. */
export async function decodeInBrowser(bytes: Uint8Array<ArrayBuffer>): Promise<Pixels> {
  if (typeof createImageBitmap === 'undefined') throw new Error('Node decodes no images: pass the decodeImage option');
  const bitmap = await createImageBitmap(new Blob([bytes]), { premultiplyAlpha: 'none', colorSpaceConversion: 'none' });
  try {
    return readPixels(bitmap);
  } finally {
    bitmap.close();
  }
}

/** The pixels of a bitmap, an image element or a canvas, as they are stored. @internal */
export function readPixels(image: TexImageSource & Pick<Pixels, 'width' | 'height'>): Pixels {
  if (!shared || shared.isContextLost()) shared = new OffscreenCanvas(1, 1).getContext('webgl2');
  const gl = shared;
  if (!gl) throw new Error('this browser has no WebGL 2: pass the decodeImage option');
  const [width, height] =
    'naturalWidth' in image ? [image.naturalWidth, image.naturalHeight] : [image.width, image.height];
  const limit = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
  if (width > limit || height > limit) {
    throw new Error(`it is ${width} x ${height} pixels, and this browser takes at most ${limit} a side`);
  }
  const data = new Uint8Array(width * height * 4);
  const texture = gl.createTexture();
  const framebuffer = gl.createFramebuffer();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, image);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
  gl.deleteFramebuffer(framebuffer);
  gl.deleteTexture(texture);
  if (gl.getError() !== gl.NO_ERROR) throw new Error('WebGL could not read its pixels back');
  return { width, height, data };
}
