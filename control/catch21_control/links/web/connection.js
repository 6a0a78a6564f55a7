// A page's socket to the engine, which reconnects for ever. The browser source uses it too, so it
// keeps to what Chromium 71 (CasparCG 2.3) can run.

const RETRY_MS = [100, 300, 700, 1500];

/** @typedef {"connecting" | "open" | "lost" | "revoked"} ConnectionState */

/**
 * @typedef {object} Listener
 * @property {(message: any) => void} onMessage
 * @property {(state: ConnectionState) => void} onState
 * @property {() => void} [onOpen]
 * @property {(data: ArrayBuffer) => void} [onBinary]
 * @property {(code: number) => boolean} [staysClosed] until `reopen` is called
 * @property {number} [silenceMs] with no message for this long, the link counts as lost
 */

/** @param {Listener} listener */
export function connect(listener) {
  const link = location.pathname.replace(/\/$/, "");
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  /** @type {WebSocket | null} */
  let socket = null;
  let failures = 0;
  let timer = 0;
  let stopped = false;

  function drop() {
    clearTimeout(timer);
    if (socket) {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
      socket = null;
    }
  }

  // A network that has gone closes nothing, so silence is the only sign of it.
  function expectMore() {
    clearTimeout(timer);
    timer = setTimeout(retry, listener.silenceMs || 3500);
  }

  function open() {
    drop();
    stopped = false;
    socket = new WebSocket(`${scheme}://${location.host}${link}/ws${location.search}`);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      listener.onState("open");
      if (listener.onOpen) listener.onOpen();
    };
    socket.onmessage = (event) => {
      failures = 0;
      expectMore();
      if (typeof event.data === "string") listener.onMessage(JSON.parse(event.data));
      else if (listener.onBinary) listener.onBinary(event.data);
    };
    socket.onclose = (event) => {
      if (listener.staysClosed && listener.staysClosed(event.code)) stop();
      else retry();
    };
    expectMore();
  }

  function stop() {
    drop();
    stopped = true;
  }

  function retry() {
    drop();
    listener.onState("lost");
    timer = setTimeout(open, RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)]);
    // A script cannot see why a socket was refused, but it can ask for its own page.
    fetch(link, { method: "HEAD", cache: "no-store" }).then(
      (reply) => {
        if (reply.status !== 403) return;
        stop();
        listener.onState("revoked");
      },
      () => {},
    );
  }

  function hurry() {
    if (!socket && !stopped && !document.hidden) open();
  }

  addEventListener("online", hurry);
  document.addEventListener("visibilitychange", hurry);
  listener.onState("connecting");
  open();

  return {
    reopen: open,
    /**
     * @param {object} message
     * @returns {boolean} false if it could not be sent; it is never sent later
     */
    send(message) {
      if (!socket || socket.readyState !== WebSocket.OPEN) return false;
      socket.send(JSON.stringify(message));
      return true;
    },
  };
}
