/**
 * Runs in a page of testdata/horde, and draws every actor as a sprite: a magenta body that is painted
 * by its kind, on legs that swing, with a nose that shows which way it faces.
 */
export async function drawHordeAsSprites() {
  const { addSprites } = await import(new URL('kit/sprites.js', location.href).href);
  function draw(pen, { animation, phase, turn }) {
    const swing = animation === 'walk' ? 5 * Math.sin(phase * 2 * Math.PI) : 0;
    pen.fillStyle = '#555';
    pen.fillRect(9, 36, 5, 12 - Math.max(swing, 0));
    pen.fillRect(18, 36, 5, 12 + Math.min(swing, 0));
    pen.fillStyle = '#f0f';
    pen.fillRect(6, 0, 20, 38);
    pen.fillStyle = '#fff';
    if (turn < 2) pen.fillRect(13 + 12 * Math.sin(turn), 3, 6, 4);
  }
  const colors = { imp: '#0f0', rat: '#f80', ogre: '#f00', bat: '#08f' };
  const animations = { idle: 1, walk: 4 };
  const sheets = Object.entries(colors).map(([kind, color]) => [
    kind,
    { draw, cell: [32, 48], directions: 5, animations, paint: () => color },
  ]);
  window.sprites = addSprites(window.client, { actors: Object.fromEntries(sheets) });
}
