/** The content of a gzip file. @param {Blob} packed */
export function unpacked(packed) {
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
}
