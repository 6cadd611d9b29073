/** The address of one of the course's files. Its query names the release, so no cache gives an older one. */
export function courseFile(name: string): URL {
  const release = new URL("./", import.meta.url).pathname.split("/").at(-2) ?? "";
  return new URL(`../${name}?${release}`, import.meta.url);
}

export async function fetched(url: URL): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${url.pathname}`);
  return response;
}

const WAITS = [500, 2000, 5000]; // Milliseconds.

/** A busy host or a poor network often fails only for a moment. */
export async function withRetries<Value>(attempt: () => Promise<Value>): Promise<Value> {
  for (const wait of WAITS) {
    try {
      return await attempt();
    } catch {
      await new Promise((resume) => setTimeout(resume, wait));
    }
  }
  return attempt();
}
