/** The transport to an engine that runs in the Piton service. */

/**
 * Browsers throw here when they block a socket as mixed content.
 * @param {URL | string} url
 * @returns {import("./client.mjs").Transport}
 */
export function webSocketTransport(url) {
  const socket = new WebSocket(url);
  return {
    listen({ opened, received, closed }) {
      socket.addEventListener("open", opened);
      socket.addEventListener("message", ({ data }) => received(data));
      socket.addEventListener("close", closed);
    },
    send: (text) => socket.send(text),
    close: () => socket.close(),
  };
}
