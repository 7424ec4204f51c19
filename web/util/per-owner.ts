import { untracked } from "@preact/signals-core";

/** Returns a function that gives each owner its own value, which is created on first use. */
export function perOwner<Owner extends object, Value>(create: (owner: Owner) => Value): (owner: Owner) => Value {
  const values = new WeakMap<Owner, Value>();
  return (owner) => {
    if (!values.has(owner)) values.set(owner, untracked(create.bind(null, owner)));
    return values.get(owner) as Value;
  };
}
