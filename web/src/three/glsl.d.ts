// The text of the OpenGL renderer's shaders. wasm/CMakeLists.txt writes this module from src/gl/shaders.

export const vertex: string;
export const fragment: string;
