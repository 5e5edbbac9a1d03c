import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** A loopback relay whose connections can be cut, and whose new ones can be held back. */
export async function relay(t, url) {
  const sockets = new Set(),
    r = { gate: null };
  const server = createServer(async (near) => {
    sockets.add(near.on('error', () => {}));
    await r.gate;
    const far = connect(new URL(url).port, '127.0.0.1').on('error', () => near.destroy());
    sockets.add(far);
    near.pipe(far).pipe(near);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  r.url = `http://127.0.0.1:${server.address().port}/`;
  r.cut = () => sockets.forEach((s) => s.destroy());
  t.after(() => {
    r.cut();
    server.close();
  });
  return r;
}
