export const keysOf = <Key extends string>(table: Record<Key, unknown>) => Object.keys(table) as Key[];

/** Returns the list without the member if it has it, and with it otherwise. */
export function toggled<T>(members: T[], member: T): T[] {
  return members.includes(member) ? members.filter((each) => each !== member) : [...members, member];
}

export const byOrder = (a: { order: number }, b: { order: number }) => a.order - b.order;
