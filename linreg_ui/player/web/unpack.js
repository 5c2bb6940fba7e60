// Reads what packing.py writes: a length, a JSON header, then the arrays that it points to.

/** @param {Uint8Array} bytes @returns {Scene | Ladder | Grid} */
export function unpack(bytes) {
  // A copy starts at offset 0, which typed arrays need for alignment.
  const { buffer } = new Uint8Array(bytes);
  const length = new DataView(buffer).getUint32(0, true);
  const header = new TextDecoder().decode(new Uint8Array(buffer, 8, length));
  return JSON.parse(header, (_, value) => {
    if (!value?.$array) return value;
    const [width, offset, count] = value.$array;
    return new (width === 8 ? Float64Array : Float32Array)(buffer, 8 + length + offset, count);
  });
}
