// A server on loopback that does only what a test tells it to.
import { on, once } from "node:events";
import { decode, encode } from "@msgpack/msgpack";
import { WebSocket, WebSocketServer } from "ws";
import { Connection } from "../../src/connection/index.js";

export const WELCOME = { type: "welcome", table: "friday", seq: 0, combatants: [], pending: [], cards: [] };

/** Resolves with the details of the connection's next such event. */
export const next = (connection, event, test = () => true) =>
  new Promise((resolve) => connection.on(event, (...details) => test(...details) && resolve(details)));

/** A started connection, and `accept`, which gives the server's end of each socket that it opens. */
export async function pair(context, options = {}) {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  await once(server, "listening");
  server.on("connection", (socket) => server.emit("end", socket, on(socket, "message")));
  const arrivals = on(server, "end");
  const socketUrl = `ws://127.0.0.1:${server.address().port}/ws`;
  const connection = new Connection({ socketUrl, token: "secret", table: "friday", WebSocket, ...options });
  context.after(() => {
    connection.stop();
    for (const socket of server.clients) socket.terminate();
    server.close();
  });
  connection.start();

  /** Pass null to leave the hello unanswered. */
  async function accept(welcome = {}) {
    const [socket, frames] = (await arrivals.next()).value;
    const end = {
      socket,
      read: async () => decode(new Uint8Array((await frames.next()).value[0])),
      send: (frame) => socket.send(encode(frame)),
      reply: (reply_to, more) => end.send({ type: "update", reply_to, seq: 0, combatants: [], ...more }),
    };
    end.hello = await end.read();
    if (!welcome) return end;
    end.send({ ...WELCOME, ...welcome });
    await next(connection, "welcome");
    return end;
  }
  return { connection, accept };
}
