export const sceneLink = (scene, rest = '') => `#scene=${encodeURIComponent(JSON.stringify(scene))}${rest}`;

/** Two discs and an obstacle, each in the middle of a quarter of the box. */
export const QUARTERS = {
  scene: {
    box: { width: 16, height: 16 },
    discs: [
      { x: 4, y: 12, radius: 2, type: 1 },
      { x: 12, y: 4, radius: 1.5, vx: -1, type: 2 },
    ],
    obstacles: [{ circle: [12, 12], radius: 1.5 }],
  },
  offsets: [
    [-0.24, 0.24],
    [0.24, -0.24],
    [0.24, 0.24],
    [-0.24, -0.24],
  ],
};
