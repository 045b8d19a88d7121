// How a request gets to `merels serve`. The static site has another file in the place of this one.

/** @import { Send } from "./types.js" */

/** Moves the key out of the link that `merels serve` prints, so that no copy of the address has it. */
function takeKey() {
  const address = new URL(location.href);
  const given = address.searchParams.get("key");
  address.searchParams.delete("key");
  if (given) history.replaceState(null, "", address);
  try {
    if (given) localStorage.setItem("merels-key", given);
    return localStorage.getItem("merels-key") ?? "";
  } catch {
    return given ?? "";
  }
}

/** It lets this page build tables. Anything but hexadecimal digits could not be sent as a header. */
const KEY = takeKey().replace(/[^\da-f]/g, "");

/** @type {Send} */
export async function send(route, params, { method, body, signal }) {
  const headers = { "merels-key": KEY };
  const url = `${route}?${new URLSearchParams(params)}`;
  const response = await fetch(url, { method, body, signal, headers });
  return { status: response.status, answer: await response.json() };
}
