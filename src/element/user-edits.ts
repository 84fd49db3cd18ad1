interface Edit {
  attributeName: string;
  /** The attribute and the property before the user's first change. */
  initialText: string | null;
  initialValue: unknown;
  /** The property after the user's last change, as text. */
  editedText: string;
}

/** The attributes that the user has changed through the element's own controls, so that a reset can undo them. */
export class UserEdits {
  readonly #editsByElement = new Map<Element, Map<string, Edit>>();
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get hasEdits(): boolean {
    return this.#listCurrentEdits().length > 0;
  }

  /** Sets the attribute, or removes it for `null`. */
  setAttribute(element: Element, attributeName: string, text: string | null): void {
    const propertyName = attributeName.replace(/-(\w)/g, (_, letter: string) =>
      letter.toUpperCase(),
    );
    const edit = this.#listCurrentEdits().find(
      (entry) => entry[0] === element && entry[1] === propertyName,
    )?.[2] ?? {
      attributeName,
      initialText: element.getAttribute(attributeName),
      initialValue: Reflect.get(element, propertyName) as unknown,
      editedText: '',
    };
    writeAttribute(element, attributeName, text);
    // The page may have set the property without the attribute.
    if (text === null) Reflect.set(element, propertyName, null);
    edit.editedText = String(Reflect.get(element, propertyName));
    this.#editsByElement.set(
      element,
      (this.#editsByElement.get(element) ?? new Map<string, Edit>()).set(propertyName, edit),
    );
    this.#onChange();
  }

  /** Restores every edit, and returns the element and attribute name of each. */
  undoAll(): [element: Element, attributeName: string][] {
    const edits = this.#listCurrentEdits();
    this.#editsByElement.clear();
    this.#onChange();
    return edits.map(([element, propertyName, { attributeName, initialText, initialValue }]) => {
      writeAttribute(element, attributeName, initialText);
      Reflect.set(element, propertyName, initialValue);
      return [element, attributeName];
    });
  }

  /** An edit has ended if the page has set another value since, or the user has returned to the first. */
  #listCurrentEdits(): [element: Element, propertyName: string, edit: Edit][] {
    return [...this.#editsByElement].flatMap(([element, edits]) =>
      [...edits]
        .filter(
          ([name, { editedText, initialValue }]) =>
            String(Reflect.get(element, name)) === editedText &&
            editedText !== String(initialValue),
        )
        .map(([name, edit]): [Element, string, Edit] => [element, name, edit]),
    );
  }
}

function writeAttribute(element: Element, name: string, text: string | null): void {
  if (text === null) element.removeAttribute(name);
  else element.setAttribute(name, text);
}
