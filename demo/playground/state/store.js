const MAX_UNDO_COUNT = 100;
/** Each opened model holds its files in memory and in storage while an undo can reach it. */
const MAX_RETAINED_MODELS = 3;

/** Holds the current state and its undo history. Dispatches `change`. */
export class Store extends EventTarget {
  /** Increases when the state is replaced as a whole, which discards the text typed in fields. */
  revision = 0;
  #redoStates = [];
  #mergeKey;

  /** @param states The history, oldest first. The last is the current state. */
  constructor(states) {
    super();
    this.states = states;
  }

  get state() {
    return this.states.at(-1);
  }

  get canUndo() {
    return this.states.length > 1;
  }

  get canRedo() {
    return this.#redoStates.length > 0;
  }

  /** @param mergeKey Consecutive commits with the same key are one undo step, until `endMerge`. */
  commit(state, mergeKey) {
    if (JSON.stringify(state) === JSON.stringify(this.state)) return;
    const isMerged = mergeKey !== undefined && mergeKey === this.#mergeKey;
    const states = [...this.states.slice(-MAX_UNDO_COUNT, isMerged ? -1 : undefined), state];
    const countModels = () => new Set(states.flatMap(({ localModel }) => localModel ?? [])).size;
    while (countModels() > MAX_RETAINED_MODELS) states.shift();
    this.#redoStates = [];
    this.#setStates(states, mergeKey);
  }

  /** Commits a state that is unrelated to the current one. */
  replace(state) {
    this.revision++;
    this.commit(state);
    this.dispatchEvent(new Event('change'));
  }

  endMerge() {
    this.#mergeKey = undefined;
  }

  undo() {
    if (!this.canUndo) return;
    this.revision++;
    this.#redoStates.push(this.state);
    this.#setStates(this.states.slice(0, -1));
  }

  redo() {
    if (!this.canRedo) return;
    this.revision++;
    this.#setStates([...this.states, this.#redoStates.pop()]);
  }

  #setStates(states, mergeKey) {
    this.states = states;
    this.#mergeKey = mergeKey;
    this.dispatchEvent(new Event('change'));
  }
}
