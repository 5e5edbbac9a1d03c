// The relay on Node and ws: the stack of the stock tiny-fps server.
/* global process */
import { WebSocketServer } from 'ws';
import { seat } from './relay.js';

new WebSocketServer({ host: '127.0.0.1', port: Number(process.env.PORT) }).on(
  'connection',
  (ws, req) => {
    const input = seat(req.url, (data) => ws.send(data));
    ws.on('message', (data, isBinary) => isBinary && input(data));
    ws.on('error', () => {});
  },
);
