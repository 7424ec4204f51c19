/** Scrolls the list alone, never the page around the element. */
export function bringIntoView(row: Element | undefined): void {
  queueMicrotask(() => {
    const list = row?.closest(".groups");
    if (!row || !list) return;
    const [own, all] = [row.getBoundingClientRect(), list.getBoundingClientRect()];
    if (own.top < all.top || own.bottom > all.bottom)
      list.scrollTop += own.top - all.top - (all.height - own.height) / 3;
  });
}
