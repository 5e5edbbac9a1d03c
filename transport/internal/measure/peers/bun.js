// The relay on Bun's native WebSocket server, broadcasting through its pub/sub.
/* global Bun, process */
import { seat } from './relay.js';

/** @type {BunServer} */
const server = Bun.serve({
  hostname: '127.0.0.1',
  port: Number(process.env.PORT),
  fetch: (req) => void server.upgrade(req, { data: { path: new URL(req.url).pathname } }),
  websocket: {
    open(ws) {
      const { path } = ws.data;
      ws.subscribe(path);
      ws.data.input = seat(
        path,
        (data) => ws.send(data),
        (data) => server.publish(path, data),
      );
    },
    message: (ws, data) => typeof data !== 'string' && ws.data.input(data),
  },
});
