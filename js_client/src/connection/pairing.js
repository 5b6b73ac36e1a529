/**
 * @typedef {object} Pairing
 * @property {string} pageUrl The server's own address, ending in a slash.
 * @property {string} socketUrl
 * @property {string} token
 * @property {string | null} table
 */

/**
 * Reads a pairing code, such as `http://127.0.0.1:30300/#token=abc&table=friday`.
 * Words, quotes and line breaks copied from the console along with it are ignored.
 * @param {string} code
 * @returns {Pairing | null} Null when the text holds no address with a token.
 */
export function parsePairing(code) {
  const address = code.match(/https?:\/\/[^\s"'<>“”‘’]+/gi)?.find((found) => found.includes("token="));
  if (!address || !URL.canParse(address)) return null;
  const url = new URL(address);
  const fields = new URLSearchParams(url.hash.slice(1));
  const token = fields.get("token");
  if (!token) return null;
  // A reverse proxy may serve vttbridge under a path.
  const pageUrl = url.origin + url.pathname.replace(/\/?$/, "/");
  return {
    pageUrl,
    socketUrl: `${pageUrl.replace(/^http/, "ws")}ws`,
    token,
    table: fields.get("table") || null,
  };
}
