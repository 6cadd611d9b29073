/** The address of one of the course's files. Its query names the release, so no cache gives an older one. */
export function courseFile(name: string): URL {
  const release = new URL("./", import.meta.url).pathname.split("/").at(-2) ?? "";
  return new URL(`../${name}?${release}`, import.meta.url);
}
