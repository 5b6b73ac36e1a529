// A browser says nothing about why a WebSocket failed, so this works out as much as can be known.
import { PROTOCOL } from "../connection/index.js";

const HEALTH_MS = 5000;
const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/;

/**
 * @param {string} pageUrl The server's address.
 * @param {string} foundryUrl
 * @returns {Promise<"insecure" | "permission" | "unreachable" | "stranger" | "bad_protocol" | "blocked">}
 */
export async function diagnose(pageUrl, foundryUrl) {
  const server = new URL(pageUrl);
  const foundryPage = new URL(foundryUrl);
  const loopback = LOOPBACK.test(server.hostname);
  if (foundryPage.protocol === "https:" && server.protocol === "http:" && !loopback) return "insecure";
  try {
    // This also brings up Chrome's question about the local network, which a WebSocket alone may not.
    const response = await fetch(new URL("health", server), { signal: AbortSignal.timeout(HEALTH_MS) });
    if (!response.ok) return "unreachable";
    const health = await response.json().catch(() => null);
    if (health?.name !== "vttbridge") return "stranger";
    return health.protocol === PROTOCOL ? "blocked" : "bad_protocol";
  } catch {
    const denied = !LOOPBACK.test(foundryPage.hostname) && (await isDenied(loopback));
    return denied ? "permission" : "unreachable";
  }
}

/** @param {boolean} loopback */
async function isDenied(loopback) {
  // Chrome has renamed the permission, and other browsers know neither name.
  for (const name of [loopback ? "loopback-network" : "local-network", "local-network-access"]) {
    const status = await navigator.permissions
      ?.query({ name: /** @type {PermissionName} */ (name) })
      .catch(() => null);
    if (status) return status.state === "denied";
  }
  return false;
}
