/** Keeps what has every typed word in its title, group or keywords. Those with the words in their title come first. */
export function matching<T extends { title: string; group: string; keywords?: string }>(all: T[], text: string): T[] {
  const words = text.toLowerCase().split(/\s+/);
  const hasWords = (within: string) => words.every((word) => within.toLowerCase().includes(word));
  const found = all.filter(({ title, group, keywords = "" }) => hasWords(`${title} ${group} ${keywords}`));
  return found.sort((a, b) => Number(hasWords(b.title)) - Number(hasWords(a.title)));
}
