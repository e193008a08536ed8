// Reloads the page of a claim once it has been answered.

async function check() {
  try {
    const answer = await fetch(location.href, { method: "HEAD" });
    if (answer.ok && !answer.headers.has("Bunco-Waiting")) return location.reload();
  } catch {
    // The network may be back by the next try.
  }
  setTimeout(check, 2000);
}

setTimeout(check, 2000);
