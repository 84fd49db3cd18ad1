// Keeps the history in localStorage, which can be written as the page unloads, and its files in IndexedDB.
import { readFileSets, replaceFileSets } from '../../common/file-store.js';
import { FORMAT_VERSION, parseSettings, parseVersionedJson } from './parse-settings.js';

const STORAGE_KEY = 'lit-model-playground';
const FILE_SET_KEYS = ['localModel', 'localPanorama'];
const SAVE_DELAY_MS = 200;

const mapFileSets = (state, convert) =>
  Object.fromEntries(
    FILE_SET_KEYS.map((key) => [key, (state[key] && convert(state[key])) ?? null]),
  );

/** Returns the saved history, which is empty on a first visit. Throws if it is unreadable. */
export async function restoreStates() {
  const text = localStorage.getItem(STORAGE_KEY);
  if (!text) return [];
  const { states } = parseVersionedJson(text);
  const hasFiles = states.some((state) => FILE_SET_KEYS.some((key) => state[key]));
  const fileSets = hasFiles ? await readFileSets() : new Map();
  return states.map((state) => ({
    ...parseSettings(state),
    ...mapFileSets(state, (id) => fileSets.get(id)),
  }));
}

/** Saves the history of a store after each change. */
export class Autosave {
  /** `saved`, `saving` or `failed`. */
  status = 'saved';
  #store;
  #onStatusChange;
  #timer;
  #storedIds;
  #isOverwritten = false;

  constructor(store, onStatusChange) {
    this.#store = store;
    this.#onStatusChange = onStatusChange;
    this.#storedIds = new Set(this.#listFileSets().map(({ id }) => id));
    store.addEventListener('change', () => {
      this.#setStatus('saving');
      this.#timer ??= setTimeout(() => this.#saveHistory(), SAVE_DELAY_MS);
    });
    // Another tab has replaced the saved work. This one saves its own again when the user returns to it.
    addEventListener('storage', ({ key }) => {
      if (key !== STORAGE_KEY) return;
      this.#isOverwritten = true;
      this.#storedIds.clear();
    });
    for (const type of ['focus', 'visibilitychange'])
      addEventListener(type, () => this.#isOverwritten && !document.hidden && this.#saveHistory());
    addEventListener('pagehide', () => this.#timer && this.#saveHistory());
    addEventListener('beforeunload', (event) => this.#hasUnstoredFiles && event.preventDefault());
  }

  get #hasUnstoredFiles() {
    return this.#listFileSets().some(({ id }) => !this.#storedIds.has(id));
  }

  #listFileSets(states = this.#store.states) {
    return [
      ...new Set(states.flatMap((state) => FILE_SET_KEYS.flatMap((key) => state[key] ?? []))),
    ];
  }

  async #saveHistory() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#isOverwritten = false;
    const { states } = this.#store;
    const fileSets = this.#listFileSets(states);
    try {
      // The saved history must not refer to files that are not stored yet.
      if (!this.#hasUnstoredFiles) this.#writeStates(states);
      await replaceFileSets(fileSets);
      this.#storedIds = new Set(fileSets.map(({ id }) => id));
      if (states !== this.#store.states) return;
      this.#writeStates(states);
      this.#setStatus('saved');
    } catch {
      this.#setStatus('failed');
    }
  }

  #writeStates(states) {
    const saved = states.map((state) => ({ ...state, ...mapFileSets(state, ({ id }) => id) }));
    localStorage.setItem(STORAGE_KEY, JSON.stringify({ version: FORMAT_VERSION, states: saved }));
  }

  #setStatus(status) {
    this.status = status;
    this.#onStatusChange();
  }
}
