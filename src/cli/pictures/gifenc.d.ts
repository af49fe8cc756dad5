// The package ships no types. These are the parts in use.
declare module 'gifenc' {
  interface Encoder {
    writeHeader(): void;
    writeFrame(
      indices: Uint8Array,
      width: number,
      height: number,
      options: { first: boolean; palette?: number[][]; delay: number },
    ): void;
    finish(): void;
    bytes(): Uint8Array;
    reset(): void;
  }
  const gifenc: {
    GIFEncoder(options: { auto: boolean }): Encoder;
    applyPalette(rgba: Uint8ClampedArray, palette: number[][]): Uint8Array;
  };
  export = gifenc;
}
