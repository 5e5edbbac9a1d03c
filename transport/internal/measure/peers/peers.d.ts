// As much of Bun and ws as the peers use, so that checking them needs neither installed.
type Data = string | Uint8Array;

interface BunSocket {
  data: { path: string; input: (frame: Uint8Array) => void };
  subscribe(topic: string): void;
  send(data: Data): void;
}

interface BunServer {
  upgrade(request: Request, options: { data: object }): boolean;
  publish(topic: string, data: Data): void;
}

declare const Bun: {
  serve(options: {
    hostname: string;
    port: number;
    fetch(request: Request): void;
    websocket: { open(ws: BunSocket): void; message(ws: BunSocket, data: Data): void };
  }): BunServer;
};

declare module 'ws' {
  interface Socket {
    send(data: Data): void;
    on(event: 'message' | 'error', listener: (data: Uint8Array, isBinary: boolean) => void): void;
  }
  export class WebSocketServer {
    constructor(options: { host: string; port: number });
    on(event: 'connection', listener: (ws: Socket, request: { url: string }) => void): void;
  }
}
