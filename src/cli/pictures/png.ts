import { PNG } from 'pngjs';
import type { Pixels } from '../../draw.js';

export const pngOf = ({ width, height, data }: Pixels): Buffer =>
  PNG.sync.write({ width, height, data: Buffer.from(data.buffer) } as PNG, {
    deflateLevel: 6,
    deflateStrategy: 0,
    filterType: 0,
  });
