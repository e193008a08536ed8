// The scripts' own requests, which the server answers with the view alone.

/**
 * Gets a view, or posts a form if there is a body. It rejects unless the whole answer comes in time.
 * @param {string} address
 * @param {number} timeoutMs
 * @param {URLSearchParams} [body]
 */
export async function request(address, timeoutMs, body) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), timeoutMs);
  try {
    const answer = await fetch(address, { method: body ? "POST" : "GET", body, headers: { "Bunco-Script": "1" }, signal: timeout.signal });
    const { ok, status, headers } = answer;
    return { ok, status, text: await answer.text(), refusal: headers.get("Bunco-Refusal"), next: headers.get("Bunco-Go") };
  } finally {
    clearTimeout(timer);
  }
}
