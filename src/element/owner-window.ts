/** An element can be moved to another document, such as an iframe's or a popup's. */
export const getOwnerWindow = (element: Element): typeof window =>
  element.ownerDocument.defaultView ?? window;
