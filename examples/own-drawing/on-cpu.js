// Steps, and draws what `read()` gives on a 2D canvas.
export function framesOnCpu(canvas, simulation) {
  const { width, height } = simulation.settings.box;
  const context = canvas.getContext('2d');
  context.setTransform(canvas.width / width, 0, 0, -canvas.height / height, 0, canvas.height);

  return async (steps) => {
    await simulation.step(steps);
    const { x, y, radius } = await simulation.read();
    context.fillStyle = 'black';
    context.fillRect(0, 0, width, height);
    context.fillStyle = '#ff991a';
    for (let k = 0; k < x.length; k++) {
      context.beginPath();
      context.arc(x[k], y[k], radius[k], 0, 2 * Math.PI);
      context.fill();
    }
  };
}
