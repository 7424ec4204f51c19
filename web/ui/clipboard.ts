/** Pages on plain HTTP have no `navigator.clipboard`, but can copy a selection. */
function copySelected(text: string, root: ShadowRoot): boolean {
  const focused = root.activeElement;
  // Everything outside a modal dialog is inert.
  const field = (root.querySelector("dialog") ?? root).appendChild(document.createElement("textarea"));
  [field.value, field.readOnly, field.className] = [text, true, "unseen"];
  field.focus({ preventScroll: true });
  field.select();
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- It has no successor on plain HTTP.
  const isCopied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  return isCopied;
}

/** Says whether the browser allowed it. */
export async function copyText(text: string, root: ShadowRoot): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copySelected(text, root);
  }
}
