/** A material or group. `aliases` are further names that select it. */
export interface NamedItem {
  name: string;
  aliases?: readonly string[];
}

export interface PartNames {
  /** Selects this item and no other of the same name list. Empty for an unnamed item. */
  uniqueName: string;
  /** Every name that selects the item. */
  allNames: string[];
}

/**
 * Returns the part names of each item. Characters that CSS would need escaped become "-", so two
 * items can have the same name. Each of those also gets a numbered name of its own.
 */
export function createPartNames(prefix: string, items: readonly NamedItem[]): PartNames[] {
  const toPartName = (name: string): string =>
    name && `${prefix}-${name.replace(/[^\w\u0080-\uffff-]+/g, '-')}`;
  const names = items.map(({ name }) => toPartName(name));
  const aliases = items.map((item) => item.aliases?.map(toPartName) ?? []);
  const occurrences = Map.groupBy(names, String);
  const usedNames = new Set([...names, ...aliases.flat()]);
  return names.map((name, index) => {
    let uniqueName = name;
    if (name && occurrences.get(name)!.length > 1) {
      for (let suffix = 1; usedNames.has(uniqueName); suffix++) uniqueName = `${name}--${suffix}`;
      usedNames.add(uniqueName);
    }
    return { uniqueName, allNames: [...new Set([prefix, name, uniqueName, ...aliases[index]])] };
  });
}
